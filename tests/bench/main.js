// Measures each contender in turn on one page, so that neither slows the other.
import assert from 'node:assert/strict';
import { launchCursor } from '../simulator/index.js';
import { fillChat, ROWS } from './chat.js';
import { withPolling, withRelay } from './contenders.js';
import { measureDesktop } from './desktop.js';
import { measureIdle } from './idle.js';
import { measurePhone } from './phone.js';
import { describeMachine, DESKTOP_FIGURES, formatTable, judge, PHONE_FIGURES } from './report.js';
import { measureRequests } from './requests.js';
import { median } from './statistics.js';
import { measureStreaming } from './streaming.js';

const TIMES_SOONER = 20;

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
    idle: await measureIdle(win),
    residentBytes: contender.residentBytes?.(),
  };
}

async function compareWithPolling(cursor) {
  const win = await cursor.openWindow({ generation: 'G2' });
  await fillChat(win);

  console.error('Measuring polling...');
  const polling = await withPolling(cursor, win, (contender) => measure(win, contender));
  console.error('Measuring the relay...');
  const relay = await withRelay(cursor, (contender) => measure(win, contender));
  assert.deepEqual(relay.shown, polling.shown.slice(-relay.shown.length), 'Both must read the same chat');

  console.log(`\n${formatTable(relay, polling)}\n`);
  const ratio = median(polling.streaming.delays) / median(relay.streaming.delays);
  const isMet = ratio >= TIMES_SOONER;
  console.log(
    `${isMet ? 'PASS' : 'FAIL'}: streamed text arrives ${ratio.toFixed(1)} times sooner; ` +
      `the target is ${TIMES_SOONER}.`,
  );
  await win.close();
  return isMet;
}

async function checkPhone(cursor) {
  console.error('Measuring the phone page...');
  return judge('Phone page', PHONE_FIGURES, await measurePhone(cursor));
}

async function checkDesktop(cursor) {
  console.error('Measuring the tray app...');
  return judge('Tray app', DESKTOP_FIGURES, await measureDesktop(cursor));
}

const PARTS = new Map(
  Object.entries({ relay: compareWithPolling, desktop: checkDesktop, phone: checkPhone }),
);
const names = process.argv.length > 2 ? process.argv.slice(2) : [...PARTS.keys()];
if (!names.every((name) => PARTS.has(name))) {
  console.error('Usage: tests/bench/run [relay] [desktop] [phone]');
  process.exit(2);
}

const cursor = await launchCursor();
try {
  console.log(await describeMachine(cursor));
  for (const name of names) if (!(await PARTS.get(name)(cursor))) process.exitCode = 1;
} finally {
  await cursor.close();
}
