// Whatever happens in Cursor, a client that applies our deltas holds what a new client is sent whole.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { isDeepStrictEqual } from 'node:util';
import { Dice } from '../../faults/dice.js';
import { useScenes } from '../support/scene.js';
import { until } from '../support/until.js';

const SEED = process.env.DELTA_SEED ?? '1';
const ROUNDS = Number(process.env.DELTA_ROUNDS ?? 25);
const CHUNKS = [
  ' word',
  ' 😀',
  '😁',
  ' 日本語',
  ' a < b && "c" &amp;',
  ' **',
  '`',
  '\n\n',
  '\n- item',
  '\n\n```js\n',
  '\n\n```diff:a.js\n+one\n-two',
  '\n```\n',
  '\n\n| a | b |\n|---|---|\n| 1 | 2 |',
  ' [link](https://example.com/?a&b)',
];

/** Each changes Cursor or a client's view. `chat` is the open one: `{id, rows, answers, cards}`. */
function stepsFor({ win, dice, clients, chats }) {
  const take = (list) => list.splice(dice.below(list.length), 1)[0];
  const append = ({ answers }) =>
    answers.length && win.appendText(dice.pick(answers.slice(-3)), dice.pick(CHUNKS));
  return {
    append: [12, append],
    burst: [2, (chat) => Promise.all(Array.from({ length: 10 }, () => append(chat)))],
    answer: [3, async ({ answers }) => answers.push(await win.addAssistant('Start'))],
    prompt: [2, async ({ rows }) => rows.push(await win.addHuman(`Go${dice.pick(CHUNKS)}`))],
    edit: [
      1,
      async ({ rows }) => rows.push(await win.addEdit({ filename: 'a.js', additions: dice.below(9) })),
    ],
    many: [
      1,
      async ({ rows }) =>
        rows.push(...(await win.addRows(Array(dice.below(60)).fill({ kind: 'human', text: 'Row' })))),
    ],
    ask: [2, async ({ cards }) => cards.push(await win.askToRun(`echo ${dice.below(99)}`))],
    change: [
      1,
      ({ cards }) => cards.length && win.updateCard(dice.pick(cards), { command: `ls ${dice.below(99)}` }),
    ],
    resolve: [2, ({ cards }) => cards.length && win.resolveCard(take(cards), 'skip')],
    remove: [2, ({ rows }) => rows.length && win.removeRow(take(rows))],
    removeAnswer: [1, ({ answers }) => answers.length && win.removeRow(take(answers))],
    busy: [2, () => win.setBusy(dice.below(2) === 0)],
    scroll: [1, () => win.scrollTo(dice.pick(['top', 'bottom']))],
    rename: [1, ({ id }) => win.renameChat(id, `Title ${dice.below(99)}`)],
    switch: [1, () => win.switchChat(chats.reverse()[0].id)],
    older: [
      1,
      () => dice.pick(clients.filter(({ state }) => state.olderMessages > 0))?.command('load_older'),
    ],
  };
}

describe('deltas', () => {
  const openScene = useScenes();

  for (const generation of ['G2', 'G4']) {
    it(`${generation}, seed ${SEED}: always rebuild the full state`, async (test) => {
      const { win, client, connect } = await openScene(test, { generation, auth: { deltas: true } });
      const clients = [client, await connect({ deltas: true, pageSize: 3 })];
      const ids = [win.chatId, await win.addChat({ title: 'Other' })];
      const chats = ids.map((id) => ({ id, rows: [], answers: [], cards: [] }));
      const dice = new Dice(`${SEED}/${generation}`);
      const steps = stepsFor({ win, dice, clients, chats });
      const weights = Object.fromEntries(Object.entries(steps).map(([name, [weight]]) => [name, weight]));

      for (let round = 0; round < ROUNDS; round++) {
        for (let count = 1 + dice.below(30); count > 0; count--)
          await steps[dice.weighted(weights)][1](chats[0]);
        await win.addHuman(`End of round ${round}`);
        await win.scrollTo('bottom');

        const fresh = await connect();
        await fresh.waitFor(({ messages }) => messages.some(({ text }) => text === `End of round ${round}`));
        for (const rebuilt of clients) {
          const expected = ({ olderMessages } = rebuilt.state) => ({
            ...fresh.state,
            olderMessages,
            messages: fresh.state.messages.slice(olderMessages),
          });
          await until(
            () => rebuilt.state.messages.length > 0 && isDeepStrictEqual(rebuilt.state, expected()),
            () => assert.deepEqual(rebuilt.state, expected(), `Round ${round}`),
          );
        }
        fresh.close();
      }
      const ops = client.events.flatMap(({ payload }) => payload.ops ?? []).map(([kind]) => kind);
      assert.deepEqual(new Set(ops), new Set(['put', 'remove', 'splice']));
      assert.equal(client.events.filter(({ name }) => name === 'state:full').length, 1);
    });
  }
});
