// The phone page on a slow phone: how soon it is readable, and whether streaming ever holds it up.
import { launchPhoneBrowser, onLan, PHONE } from '../e2e/support/phone.js';
import { Network } from '../e2e/support/phone-network.js';
import { Relay } from '../e2e/support/relay.js';
import { until } from '../e2e/support/until.js';
import { fillChat } from './chat.js';
import { median } from './statistics.js';
import { streamInto } from './streaming.js';

const ROWS = 2000;
const CPU_SLOWDOWN = 4;
const LOADS = 5;

/** Runs in the page before its own scripts. */
function watchPage() {
  new MutationObserver((_, observer) => {
    if (!document.querySelector('[data-type=assistant]')) return;
    observer.disconnect();
    // Messages are added within a frame, so this task follows their first paint.
    setTimeout(() => (window.readableAt = performance.now()));
  }).observe(document, { childList: true, subtree: true });
}

/** A browser that is paired, but has nothing in its cache. */
async function openCold(browser, url, storageState) {
  const context = await browser.newContext({ ...PHONE, storageState });
  const page = await context.newPage();
  const cdp = await context.newCDPSession(page);
  await cdp.send('Emulation.setCPUThrottlingRate', { rate: CPU_SLOWDOWN });
  await page.addInitScript(watchPage);
  await page.goto(url, { waitUntil: 'commit' });
  const readableMs = await until(() => page.evaluate(() => window.readableAt));
  return { context, page, cdp, readableMs };
}

async function measureLoads(browser, network, url, storageState) {
  const times = [];
  const sizes = [];
  for (let load = 0; load < LOADS; load++) {
    const before = network.bytesToPhone;
    const { context, page, readableMs } = await openCold(browser, url, storageState);
    await page.locator('.syntax-keyword').first().waitFor({ state: 'attached' });
    times.push(readableMs);
    sizes.push(network.bytesToPhone - before);
    await context.close();
  }
  return { readableMs: median(times), bytes: Math.max(...sizes) };
}

/** The longest task of the page's main thread while an answer streams, from a trace. */
async function longestTask(browser, page, win, network) {
  const id = await win.addAssistant('Here is the plan.');
  await until(() => network.lastToPhone.includes('Here is the plan.'));
  await browser.startTracing(page, {
    categories: ['disabled-by-default-devtools.timeline', 'blink.user_timing'],
  });
  await page.evaluate(() => performance.mark('streaming'));
  const lastChunk = await streamInto(win, id);
  await until(() => network.lastToPhone.includes(lastChunk));
  await page.evaluate(() => new Promise(requestAnimationFrame));
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  await win.removeRow(id);
  const mark = traceEvents.find(({ name }) => name === 'streaming');
  const tasks = traceEvents.filter(
    ({ name, pid, tid, ts, dur }) =>
      name === 'RunTask' && pid === mark.pid && tid === mark.tid && ts > mark.ts && dur,
  );
  return tasks.reduce((longest, { dur }) => Math.max(longest, dur), 0) / 1000;
}

async function measureTasks(browser, network, url, storageState, win) {
  const { page, cdp } = await openCold(browser, url, storageState);
  await page.locator('.syntax-keyword').first().waitFor({ state: 'attached' });
  const atEndMs = await longestTask(browser, page, win, network);

  await cdp.send('Emulation.setCPUThrottlingRate', { rate: 1 });
  await page.evaluate(async () => {
    while (!document.querySelector('.messages').firstChild.textContent.startsWith('Question 0.')) {
      document.querySelector('.transcript').scrollTo(0, 0);
      await new Promise(requestAnimationFrame);
    }
  });
  await cdp.send('Emulation.setCPUThrottlingRate', { rate: CPU_SLOWDOWN });
  return { atEndMs, atStartMs: await longestTask(browser, page, win, network) };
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
    await relay.start();
    const address = new URL(onLan(relay.pairingUrl));
    network = await new Network(address.port).start();
    address.port = network.port;
    const pairing = await openCold(browser, address.href);
    const storageState = await pairing.context.storageState();
    await pairing.context.close();
    return {
      ...(await measureLoads(browser, network, address.origin, storageState)),
      ...(await measureTasks(browser, network, address.origin, storageState, win)),
    };
  } finally {
    await browser.close();
    network?.close();
    await relay.dispose();
    await win.close();
  }
}
