// How long the hooks route takes to show a request or a line, and to pass a tap on.
import { setTimeout as sleep } from 'node:timers/promises';
import { until } from '../e2e/support/until.js';
import { historyOf, withHookedScene } from './hooked.js';
import { cpuMsOf } from './processes.js';
import { spread } from './statistics.js';

const REQUESTS = 50;
const LINES = 100;
/** Lets everything go to sleep, and with `spread` covers the period at which files are looked at. */
const rest = (index) => sleep(100 + 100 * spread(index));

/** Does `act`, and resolves with the moment at which the client's state first satisfies `probe`. */
async function timeShown(client, probe, act) {
  let shownAt;
  const look = () => (shownAt ??= probe(client.state) ? performance.now() : undefined);
  client.socket.on('state:delta', look);
  act();
  await until(() => shownAt);
  client.socket.off('state:delta', look);
  return shownAt;
}

async function measureRequests({ client, cursor, startChat }) {
  const chat = await startChat();
  const [requestMs, tapMs] = [[], []];
  for (let index = 0; index < REQUESTS; index++) {
    const command = `git push --force origin part${index}`;
    const isOffered = ({ inbox }) =>
      inbox.some((item) => item.command === command && item.actions.length > 0);
    let running;
    await rest(index);
    const shownAt = await timeShown(client, isOffered, () => (running = chat.shell(command)));
    const { handles } = await client.request(command);
    await rest(index);
    const tappedAt = performance.now();
    client.emit('approve', { selectorPath: handles.approve });
    await running;
    const hook = cursor.record.findLast(({ event }) => event === 'beforeShellExecution');
    requestMs.push(shownAt - hook.startedAt);
    tapMs.push(hook.printedAt - tappedAt);
  }
  await chat.finish('Done.');
  return { requestMs, tapMs };
}

async function measureLines({ client, relay, startChat }, messages) {
  const chat = await startChat('Go on', { history: historyOf(messages) });
  await client.waitFor((state) => state.messages.at(-1)?.text === 'Go on');
  const delays = [];
  const cpuBefore = cpuMsOf(relay.pid);
  for (let index = 0; index < LINES; index++) {
    const text = `This is line ${index} of the answer.`;
    await rest(index);
    const writtenAt = performance.now();
    const isShown = (state) => state.messages.at(-1)?.text?.includes(text);
    delays.push((await timeShown(client, isShown, () => chat.say(text))) - writtenAt);
  }
  return { delays, cpuMs: (cpuMsOf(relay.pid) - cpuBefore) / LINES };
}

export async function measureHookDelays() {
  return {
    ...(await withHookedScene({}, measureRequests)),
    short: await withHookedScene({}, (scene) => measureLines(scene, 5)),
    long: await withHookedScene({}, (scene) => measureLines(scene, 5000)),
  };
}
