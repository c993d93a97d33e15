// The results as Markdown, ready for docs/performance.md.
import { cpus, loadavg } from 'node:os';
import { median, percentile } from './statistics.js';

/** Label, unit, and the figure in one contender's results. Less is better in every row. */
const FIGURES = [
  ['Streamed text, median', 'ms', ({ streaming }) => median(streaming.delays)],
  ['Streamed text, 99th percentile', 'ms', ({ streaming }) => percentile(streaming.delays, 99)],
  ['Command card, median', 'ms', ({ requests }) => median(requests.delays)],
  ['Command card, 99th percentile', 'ms', ({ requests }) => percentile(requests.delays, 99)],
  ['Sent to the client while streaming', 'kB/s', ({ streaming }) => streaming.bytesPerSecond / 1e3],
  ['Largest update, beyond its new text', 'B', ({ streaming }) => streaming.largestOverhead],
  ["CPU time in Cursor's page, idle", 'ms/s', ({ idle }) => idle.pageMsPerSecond],
  ['Resident memory', 'MB', ({ residentBytes }) => residentBytes / 1e6],
];

function format(value, unit) {
  if (Number.isNaN(value)) return '';
  const digits = value < 100 ? 1 : 0;
  return value.toLocaleString('en', { minimumFractionDigits: digits, maximumFractionDigits: digits }) + unit;
}

export function formatTable(relay, polling) {
  const rows = FIGURES.map(([label, unit, pick]) => {
    const [ours, theirs] = [pick(relay), pick(polling)];
    return [label, format(ours, ` ${unit}`), format(theirs, ` ${unit}`), format(theirs / ours, '×')];
  });
  const head = ['', 'Relay', 'Polling', 'Ratio'];
  const widths = head.map((_, column) => Math.max(...[head, ...rows].map((row) => row[column].length)));
  const rule = widths.map((width, column) => (column ? ':' : '-').padStart(width, '-'));
  const pad = (cell, column) => (column ? cell.padStart(widths[column]) : cell.padEnd(widths[column]));
  return [head, rule, ...rows].map((row) => `| ${row.map(pad).join(' | ')} |`).join('\n');
}

/** Label, unit, the figure in the results, and what it must stay under, if anything. */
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
  const rows = figures.map(
    ([label, unit, pick, limit]) =>
      `| ${label} | ${format(pick(results), ` ${unit}`)} | ${limit ? `${limit} ${unit}` : ''} |`,
  );
  const isMet = figures.every(([, , pick, limit = Infinity]) => pick(results) < limit);
  console.log(['', `| ${subject} | Measured | Limit |`, '|---|--:|--:|', ...rows, ''].join('\n'));
  console.log(isMet ? `PASS: ${subject} is within its limits.` : `FAIL: ${subject} is over a limit.`);
  return isMet;
}

export async function describeMachine(cursor) {
  const { Browser } = await (await fetch(`${cursor.cdpUrl}/json/version`)).json();
  const cores = `${cpus().length} cores of ${cpus()[0].model.trim()}`;
  return `${cores}, load ${loadavg()[0].toFixed(1)}; ${Browser}; Node ${process.versions.node}`;
}
