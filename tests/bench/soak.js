// Turn after turn, for half an hour. The chat keeps its length, so nothing has a reason to grow.
import { readdirSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from '../e2e/support/client.js';
import { fillChat } from './chat.js';
import { residentBytesOf, withRelay } from './contenders.js';
import { heapByKind } from './heap.js';
import { median } from './statistics.js';

const MINUTES = Number(process.env.SOAK_MINUTES ?? 30);
const SAMPLES = 60;
const TURNS_KEPT = 5;

/** Resolves with the ids of the turn's rows. */
async function playTurn({ win, client, number }) {
  await client.done(client.emit('send_message', { text: `Task ${number}` }));
  const rows = [
    await client.waitFor(({ messages }) => messages.find(({ text }) => text === `Task ${number}`)?.id),
  ];
  await win.setBusy(true);
  rows.push(await win.addAssistant(`Answer ${number}.`));
  for (let word = 0; word < 40; word++) {
    await win.appendText(rows[1], word === 30 ? '\n\n```js\nconst a = 1;' : ` word${word}`);
    await sleep(33);
  }
  rows.push(await win.askToRun(`make part${number}`));
  const { handles } = await client.request(`make part${number}`);
  await client.done(
    client.emit('click_action', { selectorPath: number % 2 ? handles.approve : handles.reject }),
  );
  await win.setBusy(false);
  return rows;
}

/** Things come and go: a phone, a chat on screen, a window. */
async function churn({ cursor, relay, client, token, number }) {
  const visitor = await Client.connect(relay.url, { token, deltas: number % 2 === 0 });
  await visitor.command(number % 10 ? 'list_activity' : 'screenshot');
  visitor.close();
  if (number % 10 !== 0) return;
  for (const tabTitle of ['Other', 'Main']) await client.done(client.emit('switch_tab', { tabTitle }));
  const second = await cursor.openWindow({ generation: 'G4', project: 'second' });
  await client.waitFor(({ chats }) => chats.some(({ id }) => id === second.chatId));
  await second.close();
  await client.waitFor(({ windows }) => windows.length === 1);
}

async function sample(win, relay) {
  await win.forgetPast();
  await win.send('HeapProfiler.collectGarbage');
  return {
    residentBytes: residentBytesOf(relay.pid),
    handles: readdirSync(`/proc/${relay.pid}/fd`).length,
    heapBytes: (await win.send('Runtime.getHeapUsage')).usedSize,
    nodes: (await win.send('Memory.getDOMCounters')).nodes,
  };
}

/** Each figure's median over a sixth of the run: `early` after a sixth to warm up, and `late` at the end. */
export async function measureSoak(cursor) {
  const win = await cursor.openWindow({ generation: 'G2', chat: { title: 'Main' } });
  await fillChat(win);
  await win.addChat({ title: 'Other' });
  const samples = [];
  const snapshots = [];
  await withRelay(cursor, async ({ relay, client }) => {
    const scene = { cursor, win, relay, client, token: (await relay.pair()).token };
    await client.waitFor(({ inputAvailable }) => inputAvailable);
    const turns = [];
    const start = performance.now();
    for (let number = 1; samples.length < SAMPLES; number++) {
      turns.push(await playTurn({ ...scene, number }));
      for (const id of turns.length > TURNS_KEPT ? turns.shift() : []) await win.removeRow(id);
      await churn({ ...scene, number });
      client.events.length = 0;
      if (performance.now() - start < ((samples.length + 1) * MINUTES * 60_000) / SAMPLES) continue;
      samples.push(await sample(win, relay));
      if ([SAMPLES / 4, SAMPLES].includes(samples.length)) snapshots.push(await heapByKind(cursor, win));
      console.error(`Turn ${number}: ${JSON.stringify(samples.at(-1))}`);
    }
  });
  await win.close();

  const mediansOf = (some) =>
    Object.fromEntries(Object.keys(some[0]).map((name) => [name, median(some.map((one) => one[name]))]));
  return {
    early: { ...mediansOf(samples.slice(SAMPLES / 6, SAMPLES / 3)), ...snapshots[0] },
    late: { ...mediansOf(samples.slice(-SAMPLES / 6)), ...snapshots[1] },
  };
}
