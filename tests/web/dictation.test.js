import assert from 'node:assert/strict';
import { test } from 'node:test';
import { DictationPreview } from '../../resources/common/dictation-preview.mjs';

/** A composer in which `said` has been sent once, and tidied. The relay's next answers are in `answers`. */
function composer(said, tidied) {
  const box = { draft: said, answers: [{ isWorthShowing: true, text: tidied, proposal: 'Tidied.' }] };
  box.dictation = new DictationPreview({
    call: (operation, args, succeeded) => succeeded(box.answers.shift()),
    draft: () => box.draft,
    setDraft: (chatId, text) => (box.draft = text),
    changed() {},
  });
  box.dictation.sync('cart');
  box.dictation.submit();
  assert.equal(box.draft, tidied);
  return box;
}

const SAID = 'Um, fix the the cart in red is today';
const TIDIED = 'Fix the cart in Redis today';

for (const [edited, undone] of [
  [TIDIED, SAID],
  [`${TIDIED}. Add a test.`, `${SAID}. Add a test.`],
  [`First pull.\n${TIDIED}`, `First pull.\n${SAID}`],
  ['Fix the cart quickly in Redis tomorrow', 'Um, fix the the cart quickly in red is tomorrow'],
  ['Fix the cart in Postgres today', 'Um, fix the the cart in Postgres today'],
  ['Something else', 'Something else'],
]) {
  test(`Undo keeps what was written since: ${JSON.stringify(edited)}`, () => {
    const box = composer(SAID, TIDIED);
    box.draft = edited;
    for (let count = 0; count < 2; count++) {
      box.dictation.undo();
      assert.equal(box.draft, undone);
    }
  });
}

test('Undo after a rewrite brings back what was added before it and after it', () => {
  const box = composer(SAID, TIDIED);
  box.draft += '. Add a test.';
  box.answers.push({ text: 'Repair and test the Redis cart.' });
  box.dictation.rewrite();
  box.draft += ' Then push.';
  box.dictation.undo();
  assert.equal(box.draft, `${SAID}. Add a test. Then push.`);
});

test('Undo loses no word that was added, wherever that was', () => {
  let seed = 21;
  const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
  for (let round = 0; round < 500; round++) {
    const box = composer(SAID, TIDIED);
    const words = TIDIED.split(' ');
    const added = Array.from({ length: 1 + below(4) }, (_, at) => `new${at}`);
    for (const word of added) words.splice(below(words.length + 1), 0, word);
    box.draft = words.join(' ');
    box.dictation.undo();
    const inOrder = (text) => text.split(' ').filter((word) => added.includes(word));
    assert.deepEqual(inOrder(box.draft), inOrder(words.join(' ')), box.draft);
  }
});
