// Whatever we format and split, Telegram's rules accept each message, and together they hold all the text.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { checkMessage, parseHtml } from '../../fakes/telegram/html.js';
import { HostileText } from '../support/hostile-text.js';
import { runProgram, tool } from '../support/system.js';

const SEEDS = Number(process.env.TEXT_SEEDS ?? 100);
const INVISIBLE = /(?![ \n])[\p{C}\p{Z}\u3164]/gu;

const wellFormed = (text) => text.replace(/\p{Surrogate}/gu, '\ufffd');
// No input has a bar, which parts the columns of a table.
const inkOf = (text) => wellFormed(text).replace(INVISIBLE, '').replace(/[\s|]/g, '');
const isStyle = ({ type }) => ['bold', 'italic', 'strikethrough'].includes(type);
const isCode = ({ type }) => ['code', 'pre'].includes(type);
const overlap = (a, b) => a.offset < b.offset + b.length && b.offset < a.offset + a.length;

function mayOverlap(a, b) {
  if (a.type === b.type) return false;
  if (a.type === 'blockquote' || b.type === 'blockquote') return true;
  return !isCode(a) && !isCode(b) && (isStyle(a) || isStyle(b));
}

/** What Telegram stores of a message. It must have nothing to refuse, drop, change or repair. */
function deliver(html) {
  const stored = checkMessage(html);
  const { text, entities } = parseHtml(html);
  assert.equal(stored.droppedEntities, 0);
  assert.ok(stored.text === text, 'Telegram changed the text');
  for (const [at, a] of entities.entries())
    for (const b of entities.slice(at + 1))
      assert.ok(!overlap(a, b) || mayOverlap(a, b), `${b.type} in ${a.type}`);
  return stored;
}

/** Quotes only the first difference, since these texts are long. */
function assertSameText(actual, expected) {
  let at = 0;
  while (at < expected.length && actual[at] === expected[at]) at++;
  const around = (text) => text.slice(Math.max(at - 30, 0), at + 30);
  assert.equal(around(actual), around(expected));
}

async function forEachSeed(kind, check) {
  const cases = Array.from({ length: SEEDS }, (_, seed) => new HostileText(seed)[kind]());
  const { stdout } = await runProgram(tool('telegram_text_probe'), [], {
    input: Buffer.from(cases.map(({ input }) => JSON.stringify(input)).join('\n')),
    encoding: 'latin1',
    timeout: 0,
  });
  const output = Buffer.from(stdout, 'latin1');
  const lines = new TextDecoder('utf-8', { fatal: true }).decode(output).trimEnd().split('\n');
  const results = lines.map((line) => JSON.parse(line));
  assert.equal(results.length, SEEDS);
  assert.ok(results.filter(({ length }) => length > 1).length > SEEDS / 2, 'Too few needed splitting');
  for (const [seed, messages] of results.entries()) {
    try {
      check(cases[seed], messages.map(deliver));
    } catch (error) {
      throw new Error(`Seed ${seed}: ${error.message}`, { cause: error });
    }
  }
}

function assertNoTextIsLost({ text }, messages) {
  assertSameText(inkOf(messages.map((message) => message.text).join('')), inkOf(text));
}

describe('Telegram text', () => {
  it('delivers every word, line of code and link of an answer', () => {
    return forEachSeed('answer', (answer, messages) => {
      assertNoTextIsLost(answer, messages);
      const lines = new Set(messages.flatMap(({ text }) => text.replace(/^\u2060/, '').split('\n')));
      assert.deepEqual(
        answer.lines.filter((line) => !lines.has(line)),
        [],
      );
      const links = messages.flatMap(({ entities }) => entities.flatMap(({ url }) => url ?? []));
      assert.deepEqual(new Set(links), new Set(answer.links));
    });
  });

  it('delivers every word of a prompt', () => forEachSeed('prompt', assertNoTextIsLost));

  it('delivers every word of a whole tool call', () => forEachSeed('toolCall', assertNoTextIsLost));

  it('shows a command to the last space, with nothing invisible in it', () => {
    return forEachSeed('request', ({ input }, messages) => {
      const blocks = messages.flatMap(({ text, entities }) =>
        entities
          .filter(({ type }) => type === 'pre')
          .map(({ offset, length }) => text.slice(offset, offset + length)),
      );
      const shown = blocks.join('\ue000').replaceAll('⟨…⟩\ue000⟨…⟩', '');
      assert.equal(shown.match(INVISIBLE), null);
      const read = shown.replace(/⟨U\+([0-9A-F]+)⟩/g, (_, hex) => String.fromCodePoint(parseInt(hex, 16)));
      assertSameText(read, `$ ${wellFormed(input.command)}`);
    });
  });
});
