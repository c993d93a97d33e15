// Measures each contender in turn on one page, so that neither slows the other.
import assert from 'node:assert/strict';
import { launchCursor } from '../fakes/cursor/index.js';
import { measureAbuse } from './abuse.js';
import { fillChat, ROWS } from './chat.js';
import { residentBytesOf, withPolling, withRelay } from './contenders.js';
import { measureDesktop } from './desktop.js';
import { measureFloor } from './floor.js';
import { measureHook } from './hook.js';
import { measureHookDelays } from './hooks-delays.js';
import { measureHooksIdle } from './hooks-idle.js';
import { measureIndex } from './index.js';
import { measureOverview } from './overview.js';
import { measurePageCost } from './page-cost.js';
import { measurePatrol } from './patrol.js';
import { measurePhone } from './phone.js';
import {
  ABUSE_FIGURES,
  compare,
  describeMachine,
  DESKTOP_FIGURES,
  HOOK_FIGURES,
  HOOKS_FIGURES,
  INDEX_FIGURES,
  judge,
  PATROL_FIGURES,
  PHONE_FIGURES,
  RELAY_FIGURES,
  SCALE_FIGURES,
  SOAK_FIGURES,
} from './report.js';
import { measureRequests } from './requests.js';
import { measureScale } from './scale.js';
import { measureSoak } from './soak.js';
import { measureStreaming } from './streaming.js';
import { measureTaps } from './taps.js';

/** What a client shows, apart from white space, which the two extract differently. */
function gist({ type, id, text, details, codeBlocks }) {
  return [type, id, (text ?? details).replace(/\s/g, ''), codeBlocks?.map((block) => block.code)];
}

async function measure(win, contender) {
  await contender.feed.until((state) => state.messages.at(-1)?.flatIndex === ROWS - 1);
  return {
    shown: contender.feed.state.messages.map(gist),
    streaming: await measureStreaming(win, contender.feed),
    requests: await measureRequests(win, contender.feed),
    page: await measurePageCost(win),
  };
}

async function compareWithPolling(cursor) {
  const win = await cursor.openWindow({ generation: 'G2' });
  await fillChat(win);

  console.error('Measuring polling...');
  const polling = await withPolling(cursor, win, (contender) => measure(win, contender));
  console.error('Measuring a bare observer...');
  const floor = await measureFloor(cursor, win);
  console.error('Measuring the relay...');
  const relay = await withRelay(cursor, async (contender) => ({
    ...(await measure(win, contender)),
    floor,
    taps: await measureTaps(cursor, win, contender),
    residentBytes: residentBytesOf(contender.relay.pid),
  }));
  assert.deepEqual(relay.shown, polling.shown.slice(-relay.shown.length), 'Both must read the same chat');
  relay.overviewMs = await measureOverview(win);
  await win.close();
  return [compare(relay, polling), judge('Relay', RELAY_FIGURES, relay)].every(Boolean);
}

const part = (subject, figures, measureOn) => async (cursor) => {
  console.error(`Measuring: ${subject}...`);
  return judge(subject, figures, await measureOn(cursor));
};

const measureHooks = async () => ({ ...(await measureHookDelays()), ...(await measureHooksIdle()) });

const PARTS = new Map([
  ['relay', compareWithPolling],
  ['scale', part('One change', SCALE_FIGURES, measureScale)],
  ['limits', part('Memory added by', ABUSE_FIGURES, measureAbuse)],
  ['desktop', part('Tray app', DESKTOP_FIGURES, measureDesktop)],
  ['phone', part('Phone page', PHONE_FIGURES, measurePhone)],
  ['hook', part('A hook call', HOOK_FIGURES, measureHook)],
  ['hooks', part('Through hooks', HOOKS_FIGURES, measureHooks)],
  ['patrol', part('Patrol', PATROL_FIGURES, measurePatrol)],
  ['index', part('The index', INDEX_FIGURES, measureIndex)],
  ['soak', part('Soak', SOAK_FIGURES, measureSoak)],
]);
const names =
  process.argv.length > 2 ? process.argv.slice(2) : [...PARTS.keys()].filter((name) => name !== 'soak');
if (!names.every((name) => PARTS.has(name))) {
  console.error(`Usage: tests/bench/run [${[...PARTS.keys()].join('] [')}]`);
  process.exit(2);
}

const cursor = await launchCursor();
try {
  console.log(await describeMachine(cursor));
  for (const name of names) if (!(await PARTS.get(name)(cursor))) process.exitCode = 1;
} finally {
  await cursor.close();
}
