// The phone page on a slow phone: what it costs to open, and whether streaming ever holds it up.
import { setTimeout as delay } from 'node:timers/promises';
import { launchPhoneBrowser, onLan, PHONE } from '../e2e/support/phone.js';
import { Network } from '../e2e/support/phone-network.js';
import { Relay } from '../e2e/support/relay.js';
import { until } from '../e2e/support/until.js';
import { fillChat } from './chat.js';
import { median } from './statistics.js';
import { streamInto } from './streaming.js';

const ROWS = 2000;
const CPU_SLOWDOWN = 4;
const LOADS = 7;
/** For the browser to finish starting a process, and ending the last one. */
const SETTLE_MS = 1500;

/** Runs in the page before its own scripts. */
function watchPage() {
  window.readable = new Promise((resolve) => {
    new MutationObserver((_, observer) => {
      if (!document.querySelector('[data-type=assistant]')) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
    }).observe(document, { childList: true, subtree: true });
  });
}

/** Resolves with a function that opens the page in a slowed browser, paired but with an empty cache. */
async function pairedOpener(browser, relay, port) {
  const address = new URL(onLan((await relay.newCode()).url));
  address.port = port;
  const first = await browser.newPage(PHONE);
  await first.goto(address.href);
  await first.locator('[data-type=assistant]').first().waitFor();
  const storageState = await first.context().storageState();
  await first.close();

  return async () => {
    const page = await browser.newPage({ ...PHONE, storageState });
    const cdp = await page.context().newCDPSession(page);
    const slowBy = (rate) => cdp.send('Emulation.setCPUThrottlingRate', { rate });
    await page.addInitScript(watchPage);
    await delay(SETTLE_MS);
    await slowBy(CPU_SLOWDOWN);
    await page.goto(address.origin, { waitUntil: 'commit' });
    const readableMs = await page.evaluate(() => window.readable);
    await page.locator('.syntax-keyword').first().waitFor({ state: 'attached' });
    return { page, slowBy, readableMs };
  };
}

async function measureLoads(open) {
  const times = [];
  for (let load = 0; load < LOADS; load++) {
    const { page, readableMs } = await open();
    times.push(readableMs);
    await page.close();
  }
  return median(times);
}

/** The longest task of the page's main thread while an answer streams, from a trace. */
async function longestTask({ browser, network, win }, page) {
  const id = await win.addAssistant('Here is the plan.');
  await until(() => network.lastToPhone.includes('Here is the plan.'));
  await delay(SETTLE_MS);
  await browser.startTracing(page, {
    categories: ['disabled-by-default-devtools.timeline', 'blink.user_timing'],
  });
  await page.evaluate(() => performance.mark('streaming'));
  const lastWords = await streamInto(win, id);
  await until(() => network.lastToPhone.includes(lastWords));
  await page.evaluate(() => new Promise(requestAnimationFrame));
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  await win.removeRow(id);
  const mark = traceEvents.find(({ name }) => name === 'streaming');
  const tasks = traceEvents.filter(
    ({ name, pid, tid, ts }) => name === 'RunTask' && pid === mark.pid && tid === mark.tid && ts > mark.ts,
  );
  return Math.max(...tasks.map(({ dur = 0 }) => dur)) / 1000;
}

/** These go through `network`, which counts every byte, headers included. */
async function measureOneVisit(scene, open) {
  const before = scene.network.bytesToPhone;
  const { page, slowBy } = await open();
  const bytes = scene.network.bytesToPhone - before;
  const atEndMs = await longestTask(scene, page);

  await slowBy(1);
  await page.evaluate(async () => {
    while (!document.querySelector('.messages').firstChild.textContent.startsWith('Question 0.')) {
      document.querySelector('.transcript').scrollTo(0, 0);
      await new Promise(requestAnimationFrame);
    }
  });
  await slowBy(CPU_SLOWDOWN);
  return { bytes, atEndMs, atStartMs: await longestTask(scene, page) };
}

export async function measurePhone(cursor) {
  const win = await cursor.openWindow({ generation: 'G2' });
  await fillChat(win, ROWS - 1);
  // In view from the start, so that the syntax colours are fetched and counted too.
  await win.addAssistant('```js\nconst total = net + tax;\n```');
  // Its drawing would compete with the phone's, for cores that the two do not share in life.
  await win.minimise();
  const relay = new Relay({ CDP_URL: cursor.cdpUrl });
  const browser = await launchPhoneBrowser();
  let network;
  try {
    const { port } = new URL((await relay.start()).url);
    network = await new Network(port).start();
    return {
      readableMs: await measureLoads(await pairedOpener(browser, relay, port)),
      ...(await measureOneVisit({ browser, network, win }, await pairedOpener(browser, relay, network.port))),
    };
  } finally {
    await browser.close();
    network?.close();
    await relay.dispose();
    await win.close();
  }
}
