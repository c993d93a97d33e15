// The results as Markdown, ready for docs/performance.md.
import { cpus, loadavg } from 'node:os';
import { median, percentile } from './statistics.js';

/** Label, unit, the figure in one contender's results, and by how many times ours must be less, if any. */
const COMPARED_FIGURES = [
  ['Command card, median', 'ms', ({ requests }) => median(requests.delays), 50],
  ['Command card, 99th percentile', 'ms', ({ requests }) => percentile(requests.delays, 99)],
  ['Streamed text, median', 'ms', ({ streaming }) => median(streaming.delays), 25],
  ['Streamed text, 99th percentile', 'ms', ({ streaming }) => percentile(streaming.delays, 99)],
  ['Sent to the client while streaming', 'kB/s', ({ streaming }) => streaming.bytesPerSecond / 1e3, 100],
  ['Largest update, beyond its new text', 'B', ({ streaming }) => streaming.largestOverhead],
  ["Script time in Cursor's page, idle", 'ms/s', ({ page }) => page.idle.msPerSecond, 10],
  ["Script time in Cursor's page, streaming", 'ms/s', ({ page }) => page.streaming.msPerSecond, 10],
];

function format(value, unit) {
  const digits = [100, 1].filter((bound) => value < bound).length;
  return value.toLocaleString('en', { minimumFractionDigits: digits, maximumFractionDigits: digits }) + unit;
}

/** Prints the table and each row that misses its target, and returns whether none does. */
function print(head, rows) {
  const rule = head.map((_, column) => (column ? '--:' : '---'));
  const lines = [head, rule, ...rows.map(({ cells }) => cells)].map((cells) => `| ${cells.join(' | ')} |`);
  const misses = rows.filter(({ isMet }) => !isMet).map(({ cells }) => `FAIL: ${cells[0]}`);
  console.log(['', ...lines, '', misses.join('\n') || 'PASS'].join('\n'));
  return misses.length === 0;
}

export function compare(relay, polling) {
  const rows = COMPARED_FIGURES.map(([label, unit, pick, target]) => {
    const [ours, theirs] = [pick(relay), pick(polling)];
    const figures = [format(ours, ` ${unit}`), format(theirs, ` ${unit}`), format(theirs / ours, '×')];
    return { cells: [label, ...figures, target ? `${target}×` : ''], isMet: theirs / ours >= (target ?? 0) };
  });
  return print(['', 'Relay', 'Polling', 'Ratio', 'Target'], rows);
}

/** Label, unit, the figure in the results, and what it must stay under, if anything: a number, or a figure. */
export const RELAY_FIGURES = [
  [
    "Longest task in Cursor's page",
    'ms',
    ({ page }) => Math.max(page.idle.longestMs, page.streaming.longestMs),
    8,
  ],
  ["A bare observer's script time, streaming", 'ms/s', ({ floor }) => floor.streaming.msPerSecond],
  ["A bare observer's longest task", 'ms', ({ floor }) => floor.streaming.longestMs],
  [
    'A tap until its click, median',
    'ms',
    ({ taps }) => median(taps.delays),
    ({ taps }) => 3 * median(taps.roundTrips) + 10,
  ],
  ['The same, 99th percentile', 'ms', ({ taps }) => percentile(taps.delays, 99)],
  ['A bare CDP call, median', 'ms', ({ taps }) => median(taps.roundTrips)],
  ['A write and its sync to disk, median', 'ms', ({ taps }) => median(taps.syncs)],
  ["All agents' names and states, median", 'ms', ({ overviewMs }) => median(overviewMs), 2],
  ['The same, 99th percentile', 'ms', ({ overviewMs }) => percentile(overviewMs, 99)],
  ['Resident', 'MB', ({ residentBytes }) => residentBytes / 1e6, 35],
];

export const HOOK_FIGURES = [
  ['From start to end, median', 'ms', ({ callMs }) => percentile(callMs, 50), 50],
  ['The same, 99th percentile', 'ms', ({ callMs }) => percentile(callMs, 99)],
];

export const HOOKS_FIGURES = [
  ["From a hook's start to the request, median", 'ms', ({ requestMs }) => median(requestMs), 50],
  ['The same, 99th percentile', 'ms', ({ requestMs }) => percentile(requestMs, 99)],
  ["From a tap to the hook's answer, median", 'ms', ({ tapMs }) => median(tapMs)],
  ['The same, 99th percentile', 'ms', ({ tapMs }) => percentile(tapMs, 99)],
  ["From a transcript's line, a short chat, median", 'ms', ({ short }) => median(short.delays), 150],
  ['The same, 99th percentile', 'ms', ({ short }) => percentile(short.delays, 99), 150],
  ['The same, CPU for a line', 'ms', ({ short }) => short.cpuMs],
  ["From a transcript's line, 5,000 messages, median", 'ms', ({ long }) => median(long.delays), 150],
  ['The same, 99th percentile', 'ms', ({ long }) => percentile(long.delays, 99), 150],
  ['The same, CPU for a line', 'ms', ({ long }) => long.cpuMs],
  ['Idle CPU, the relay', 'ms/s', ({ idle }) => idle.relayMs, 2],
  ['Idle CPU, twelve held hooks together', 'ms/s', ({ idle }) => idle.hooksMs],
  ['From start until the recent chats are listed, median', 'ms', ({ startMs }) => median(startMs)],
  ['Resident, the relay', 'MB', ({ idle }) => idle.relayBytes / 1e6],
  ['Resident, one held hook', 'MB', ({ idle }) => idle.hookBytes / 1e6],
];

export const PATROL_FIGURES = [
  ['CDP: one scan of the roles, median', 'ms', ({ cdp }) => percentile(cdp.scanMs, 50), 10],
  ['OCR: the same', 'ms', ({ ocr }) => percentile(ocr.scanMs, 50)],
  ['CDP: roles read right', '%', ({ cdp }) => (100 * cdp.right) / cdp.all],
  ['OCR: the same', '%', ({ ocr }) => (100 * ocr.right) / ocr.all],
  ['From a file to its nudge, median', 'ms', ({ cdp }) => percentile(cdp.nudgeMs, 50)],
  ['The same, slowest', 'ms', ({ cdp }) => percentile(cdp.nudgeMs, 100), 2000],
  ['Of 1,000 switches, failed or to the wrong chat', '', ({ cdp }) => cdp.wrongSwitches, 1],
];

export const INDEX_FIGURES = [
  ['A bare import into FTS5', 'ms', ({ importMs }) => percentile(importMs, 50)],
  [
    'The first index',
    'ms',
    ({ firstMs }) => percentile(firstMs, 50),
    ({ importMs }) => 3 * percentile(importMs, 50),
  ],
  [
    'Again, with nothing changed',
    'ms',
    ({ againMs }) => percentile(againMs, 50),
    ({ firstMs }) => percentile(firstMs, 50) / 20,
  ],
  ['A query by ripgrep', 'ms', ({ ripgrepMs }) => percentile(ripgrepMs, 50)],
  ['A query', 'ms', ({ queryMs }) => percentile(queryMs, 50), ({ ripgrepMs }) => percentile(ripgrepMs, 50)],
  ['The same, slowest', 'ms', ({ queryMs }) => percentile(queryMs, 100)],
  ['A query that first looks for changes', 'ms', ({ afterPauseMs }) => percentile(afterPauseMs, 50)],
];

export const SCALE_FIGURES = [
  ['500 messages, 1 window, 1 client', 'ms', ({ small }) => small.cpuMs],
  ['5,000 messages, 10 windows, 20 clients', 'ms', ({ large }) => large.cpuMs],
  [
    'The same, for each client',
    'ms',
    ({ large }) => large.cpuMs / large.clients,
    ({ small }) => 2 * small.cpuMs,
  ],
];

export const ABUSE_FIGURES = Object.entries({
  body: 'A body of 200 MB',
  header: 'An endless header',
  frame: 'A WebSocket frame of 200 MB, from a paired device',
  pings: '200 MB of pings, with no answer read',
  strangers: '2,000 connections, each with the largest unfinished request',
  commands: '20,000 commands at once',
}).map(([name, label]) => [label, 'MB', (growth) => growth[name] / 1e6, 20]);

/** Flat is less than 5% more, or for handles, fewer than 3 more. */
export const SOAK_FIGURES = [
  ['Resident', 'MB', 'residentBytes', 1e6],
  ['Open handles', '', 'handles', 1, (early) => early + 3],
  ["The page's heap", 'MB', 'heapBytes', 1e6],
  ['Of that, objects and strings', 'kB', 'dataBytes', 1e3],
  ['Of that, compiled code', 'kB', 'codeBytes', 1e3, null],
  ["The page's nodes", '', 'nodes', 1],
].flatMap(([label, unit, name, divisor, maxAfter = (early) => early * 1.05]) => [
  [`${label}, early`, unit, ({ early }) => early[name] / divisor],
  [
    `${label}, late`,
    unit,
    ({ late }) => late[name] / divisor,
    maxAfter ? ({ early }) => maxAfter(early[name] / divisor) : undefined,
  ],
]);

export const PHONE_FIGURES = [
  ['Transferred, with an empty cache', 'kB', ({ bytes }) => bytes / 1e3, 150],
  ['Until the chat is readable, median', 'ms', ({ readableMs }) => readableMs, 1000],
  ['Longest task while streaming, at the end of the chat', 'ms', ({ atEndMs }) => atEndMs, 50],
  ['The same, scrolled back through all of it', 'ms', ({ atStartMs }) => atStartMs, 50],
];

export const DESKTOP_FIGURES = [
  ['Until the tray is ready, median', 'ms', ({ readyMs }) => readyMs, 1000],
  ['CPU while Cursor is idle', 'ms/s', ({ idleShare }) => idleShare * 1000, 5],
  ['Resident, before a window opens', 'MB', ({ trayBytes }) => trayBytes / 1e6, 55],
  ['Resident, with the mirror open', 'MB', ({ mirrorBytes }) => mirrorBytes / 1e6, 90],
  ['5,000 messages: stall while streaming, 99th percentile', 'ms', ({ streamingMs }) => streamingMs, 50],
  ['The same, while scrolling', 'ms', ({ scrollingMs }) => scrollingMs, 50],
  ['Resident, after both', 'MB', ({ longChatBytes }) => longChatBytes / 1e6],
];

/** Prints the figures beside their limits, and returns whether all are met. */
export function judge(subject, figures, results) {
  const rows = figures.map(([label, unit, pick, limit = Infinity]) => {
    const most = typeof limit === 'function' ? limit(results) : limit;
    const cells = [label, format(pick(results), ` ${unit}`), most < Infinity ? format(most, ` ${unit}`) : ''];
    return { cells, isMet: pick(results) < most };
  });
  return print([subject, 'Measured', 'Limit'], rows);
}

export async function describeMachine(cursor) {
  const { Browser } = await (await fetch(`${cursor.cdpUrl}/json/version`)).json();
  const cores = `${cpus().length} cores of ${cpus()[0].model.trim()}`;
  return `${cores}, load ${loadavg()[0].toFixed(1)}; ${Browser}; Node ${process.versions.node}`;
}
