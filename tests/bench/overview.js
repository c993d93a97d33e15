// The page script's own reader of tabs, timed in a window of eight chats.
import assert from 'node:assert/strict';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const CHATS = 8;
const READS = 100;

const READER = `
  import selectors from '../selectors.json';
  import { learn } from './vocabulary.js';
  export { css } from './vocabulary.js';
  export { readTabs } from './read/tabs.js';
  learn([selectors]);`;

/** Runs in the page. Each read follows a pause and a change, so that it finds nothing cached. */
async function timeReads(count) {
  const { css, readTabs } = window.reader;
  const row = document.querySelector(css('row.any'));
  const times = [];
  while (times.length < count) {
    document.body.appendChild(document.createElement('i')).remove();
    await new Promise((resolve) => setTimeout(resolve, 20));
    const start = performance.now();
    readTabs([row.closest(css('chat.transcript'))]);
    times.push(performance.now() - start);
  }
  return times;
}

export async function measureOverview(win) {
  for (let index = 1; index < CHATS; index++) await win.addChat({ title: `Agent ${index}` });
  return timeTabReads(win, CHATS);
}

export async function timeTabReads(win, tabCount) {
  const stdin = {
    contents: READER,
    resolveDir: fileURLToPath(new URL('../../resources/page', import.meta.url)),
  };
  const { outputFiles } = await build({ stdin, bundle: true, write: false, globalName: 'reader' });
  await win.evaluate(outputFiles[0].text);
  assert.equal(await win.evaluate('reader.readTabs().length'), tabCount);
  return win.evaluate(timeReads, READS);
}
