// The relay's CPU time for one streamed change, with little around it and with much.
import { readFileSync } from 'node:fs';
import { Client } from '../e2e/support/client.js';
import { fillChat } from './chat.js';
import { withRelay } from './contenders.js';
import { streamInPage } from './streaming.js';

/** Of its event loop, which does all of this work. */
const cpuMsOf = (pid) => Number(readFileSync(`/proc/${pid}/schedstat`, 'utf8').split(' ')[0]) / 1e6;

async function measureAt(cursor, { messages, windows, clients }) {
  const opened = [];
  for (let index = 0; index < windows; index++)
    opened.push(await cursor.openWindow({ generation: 'G2', project: `project${index}` }));
  const win = opened.at(-1);
  await fillChat(win, messages);
  const id = await win.addAssistant('Here is the plan.');
  await win.setBusy(true);

  const cpuMs = await withRelay(cursor, async ({ relay, client }) => {
    const { token } = await relay.pair();
    const all = [client];
    while (all.length < clients) all.push(await Client.connect(relay.url, { token, deltas: true }));
    const expectText = (pattern) =>
      Promise.all(all.map((one) => one.waitFor((state) => pattern.test(state.messages.at(-1)?.text))));
    await client.waitFor(({ chats }) => chats.length === windows);
    for (const one of all) await one.command('switch_window', { chatId: win.chatId });
    await expectText(/the plan/);

    const before = cpuMsOf(relay.pid);
    const { length } = await streamInPage(win, id);
    await expectText(new RegExp(`word ${length - 1} of`));
    const spent = cpuMsOf(relay.pid) - before;
    for (const one of all) one.close();
    return spent / length;
  });
  for (const one of opened) await one.close();
  return { cpuMs, clients };
}

export async function measureScale(cursor) {
  return {
    small: await measureAt(cursor, { messages: 500, windows: 1, clients: 1 }),
    large: await measureAt(cursor, { messages: 5000, windows: 10, clients: 20 }),
  };
}
