// What being watched costs Cursor's page, by V8's sampling profiler. DOM calls count for whoever made them.
import { setTimeout as sleep } from 'node:timers/promises';
import { streamInPage } from './streaming.js';

const SETTLE_MS = 600;
const IDLE_MS = 8000;
const SAMPLE_EVERY_US = 100;

/** The simulator's code has a URL, or is called by `play`. A name in brackets is the engine's. */
const isContenders = ({ functionName, url }) => !url.startsWith('http') && !/^(\(|play$)/.test(functionName);

/** Each node of the contender's, with the outermost of its functions that says something. */
function contendersNodes(nodes) {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const names = new Map();
  const visit = (id, path) => {
    const { callFrame, children = [] } = byId.get(id);
    const here = callFrame.functionName ? [...path, callFrame.functionName] : path;
    names.set(id, here.join(' > '));
    for (const child of children) visit(child, here);
  };
  for (const id of nodes[0].children) if (isContenders(byId.get(id).callFrame)) visit(id, []);
  return names;
}

async function profile(win, during) {
  await sleep(SETTLE_MS);
  await win.send('Profiler.start');
  await during();
  const { nodes, samples, timeDeltas, startTime, endTime } = (await win.send('Profiler.stop')).profile;
  const paths = contendersNodes(nodes);
  const seconds = (endTime - startTime) / 1e6;
  const byPath = new Map();
  let [totalMs, taskMs, longestMs, longestPath] = [0, 0, 0, ''];
  samples.forEach((id, at) => {
    const ms = (timeDeltas[at + 1] ?? 0) / 1000;
    taskMs = paths.has(id) ? taskMs + ms : 0;
    if (taskMs > longestMs) [longestMs, longestPath] = [taskMs, paths.get(id)];
    if (!paths.has(id)) return;
    totalMs += ms;
    byPath.set(paths.get(id), (byPath.get(paths.get(id)) ?? 0) + ms / seconds);
  });
  if (process.env.BENCH_PROFILE) {
    const costliest = [...byPath].sort(([, a], [, b]) => b - a).slice(0, 12);
    for (const [path, ms] of costliest) console.error(`${ms.toFixed(2)} ms/s ${path}`);
    console.error(`The longest task, ${longestMs.toFixed(1)} ms, ended in ${longestPath}\n`);
  }
  return { msPerSecond: totalMs / seconds, longestMs };
}

export async function measurePageCost(win) {
  await win.send('Profiler.enable');
  await win.send('Profiler.setSamplingInterval', { interval: SAMPLE_EVERY_US });
  const idle = await profile(win, () => sleep(IDLE_MS));
  const id = await win.addAssistant('Here is the plan.');
  await win.setBusy(true);
  const streaming = await profile(win, () => streamInPage(win, id));
  await win.setBusy(false);
  await win.removeRow(id);
  await win.send('Profiler.disable');
  return { idle, streaming };
}
