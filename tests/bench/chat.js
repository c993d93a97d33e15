// The long chat that every measurement starts from.
import assert from 'node:assert/strict';

export const ROWS = 500;
const ROW_BYTES = 600;
const SENTENCE = 'The total is rounded once, after the discount and before the tax is added. ';
const CODE = '```js:cart.js\nconst net = sum(items) - discount;\nreturn round(net) * (1 + taxRate);\n```';

function fill(start, end = '') {
  const room = ROW_BYTES - start.length - end.length;
  return (
    start +
    SENTENCE.repeat(Math.ceil(room / SENTENCE.length))
      .slice(0, room)
      .trimEnd() +
    end
  );
}

/** Ten rows make a turn. Tool lines are never neighbours, so each row has a wrapper of its own. */
function row(index) {
  const place = index % 10;
  if (place === 0) return { kind: 'human', text: fill(`Question ${index}. `) };
  if (place === 2) return { kind: 'tool', action: 'Read', details: `src/cart-${index}.js` };
  const text = fill(`**Step ${index}** changes \`total()\`.\n\n`, place === 5 ? `\n\n${CODE}` : '');
  return { kind: 'assistant', text };
}

export async function fillChat(win, count = ROWS) {
  await win.addRows(Array.from({ length: count }, (_, index) => row(index)));
  assert.equal(await win.evaluate(() => document.querySelectorAll('[data-flat-index]').length), count);
}
