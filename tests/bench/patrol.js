// Patrol: how soon a nudge goes, where switches land, and reading the roles by CDP and by OCR.
import { setTimeout } from 'node:timers/promises';
import { openOcrScene } from '../e2e/support/ocr-scene.js';
import { patrolOf, patrolOptions, ROLES, teamFolder } from '../e2e/support/patrol.js';
import { withRelay } from './contenders.js';
import { timeTabReads } from './overview.js';
import { spread } from './statistics.js';

const NUDGES = 24;
const SWITCHES = 1000;
const IDS = Object.keys(ROLES);
const LOOKS = [1, 1.5].flatMap((scale) => ['dark', 'light'].map((theme) => ({ scale, theme })));

/** Runs `measure` with what a test would clean up after it. */
async function withCleanUp(measure) {
  const closers = [];
  try {
    return await measure({ after: (close) => closers.push(close) });
  } finally {
    for (const close of closers.reverse()) await close();
  }
}

/** Each role open in turn, while another is busy. Counts the roles that `read` gets wholly right. */
async function readScenes(win, read) {
  let right = 0;
  for (const [index, id] of IDS.entries()) {
    const busy = IDS[(index + 2) % IDS.length];
    await win.switchChat(id);
    await win.setBusy(true, { chatId: busy });
    const roles = await read();
    await win.setBusy(false, { chatId: busy });
    right += IDS.filter((one) =>
      roles.some(
        ({ title, isActive, isBusy }) =>
          title === ROLES[one] && isActive === (one === id) && isBusy === (one === busy),
      ),
    ).length;
  }
  return { right, all: IDS.length ** 2 };
}

async function timeNudges(win, { task }) {
  const times = [];
  while (times.length < NUDGES) {
    await setTimeout(1000 + 400 * spread(times.length));
    const arrived = new Promise((resolve) => win.once('prompt', resolve));
    const start = performance.now();
    task(times.length + 1, `ADMIN-to-${IDS[times.length % IDS.length]}`);
    await arrived;
    times.push(performance.now() - start);
  }
  return times;
}

/** Before each, the tabs move, so that a remembered place would be another chat's. */
async function countWrongSwitches(win, client) {
  let wrong = 0;
  let index = IDS.indexOf(await win.activeChat());
  for (let count = 0; count < SWITCHES; count++) {
    index = (index + 1 + Math.floor(3 * spread(count))) % IDS.length;
    const padding = Math.round(150 * spread(7 * count));
    await win.evaluate(`document.querySelector('.auxiliarybar .title').style.paddingLeft = '${padding}px'`);
    const [{ ok }] = await Promise.all([client.command('reveal', { chatId: IDS[index] }), setTimeout(60)]);
    if (!ok || (await win.activeChat()) !== IDS[index]) wrong++;
  }
  return wrong;
}

async function measureByPort(cursor, run) {
  const { prepare, ...options } = patrolOptions(run);
  const win = await cursor.openWindow(options);
  run.after(() => win.close());
  await prepare(win);
  const results = await withRelay(cursor, async ({ relay, client }) => {
    const { post, when } = patrolOf(relay, (await relay.pair()).token);
    const files = teamFolder(options.path);
    await post('', { enabled: true });
    const nudgeMs = await timeNudges(win, files);
    await when(({ counters }) => counters.nudges === NUDGES);
    const reading = await readScenes(win, async () => {
      await setTimeout(1000);
      const { activeChatId } = client.state;
      return (await when(Boolean)).roles.map(({ title, chatId, status }) => ({
        title,
        isActive: chatId === activeChatId,
        isBusy: status === 'generating',
      }));
    });
    const wrongSwitches = await countWrongSwitches(win, client);
    return { nudgeMs, wrongSwitches, ...reading };
  });
  return { ...results, scanMs: await timeTabReads(win, IDS.length) };
}

/** A task for a role that nobody plays has the window read, and nothing done. */
async function measureByOcr(look, run) {
  const { win, closePort, task, report, shows } = await openOcrScene(run, look);
  await closePort();
  const scanMs = [];
  const reading = await readScenes(win, async () => {
    const number = scanMs.length + 1;
    task(number, 'PM-to-NOBODY');
    const { lastSight } = await shows(number, /By OCR: No tab/);
    report(number, 'NOBODY-to-ADMIN');
    await shows(number, /reported/);
    scanMs.push(lastSight.scanMs);
    return lastSight.roles;
  });
  return { scanMs, ...reading };
}

export async function measurePatrol(cursor) {
  const cdp = await withCleanUp((run) => measureByPort(cursor, run));
  const ocr = { scanMs: [], right: 0, all: 0 };
  for (const look of LOOKS) {
    const { scanMs, right, all } = await withCleanUp((run) => measureByOcr(look, run));
    Object.assign(ocr, { scanMs: [...ocr.scanMs, ...scanMs], right: ocr.right + right, all: ocr.all + all });
  }
  return { cdp, ocr };
}
