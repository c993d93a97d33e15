// A working day with several agents, and a walk through every view and state of the page in it.
import { ANSWER, STATUS } from './phone.js';
import { EventInjector } from './phone-network.js';
import { attachImages, makeProject, writePlan } from './phone-project.js';

const CART = `import { round } from './money.js';

/** What the customer pays, in cents. */
export function total(items, { discount = 0, taxRate }) {
  const net = items.reduce((sum, item) => sum + item.price * item.quantity, 0);
  const taxed = round(net * (1 + taxRate));
  return round((taxed - discount) * (1 + taxRate));
}
`;
const FIXED_CART = CART.replace(
  / {2}const taxed.*\n.*\n/,
  '  return round((net - discount) * (1 + taxRate));\n',
);
const PLAN_FILE = 'cache_feeds_0a1b2c3d.plan.md';
const TODOS = [
  { text: 'Measure the slow endpoints', status: 'completed' },
  { text: 'Put a cache in front of the product feed', status: 'in_progress' },
  { text: 'Drop entries when a price changes', status: 'pending' },
];

/** `pairedPhone` is from `usePhones`. The phone is left on the first chat, which waits to run its tests. */
export async function openDay(test, pairedPhone, device) {
  const injector = new EventInjector();
  const project = makeProject(test, {
    'src/cart.js': CART,
    'src/tax.js': 'export const VAT = 0.2;\n',
    'old.md': 'Old\n',
  });
  project.write({
    'src/cart.js': FIXED_CART,
    'src/tax.js': null,
    'src/vat.js': 'export const VAT = 0.2;\n',
    'old.md': null,
    'test/cart.test.js': "test('taxes once', () => {\n  assert.equal(total(basket, uk), 1080);\n});\n",
    'docs/receipt.png': 'PNG\0',
  });
  const scene = await pairedPhone(test, {
    device,
    beforeLoad: injector.install,
    tapped: true,
    generation: 'G2',
    path: project.path,
    chat: { id: 'cart', title: 'Fix the cart total' },
  });
  const { win, phone, openWindow } = scene;

  const api = await openWindow({
    project: 'api',
    generation: 'G1',
    chat: { id: 'feeds', title: 'Speed up feeds' },
  });
  await api.addHuman('The product feed takes 3 s. Plan a fix.');
  await api.addPlan({
    title: 'Cache the product feed',
    description: 'Keep each page for a minute, and drop it when a price changes.',
    todos: TODOS,
    filename: PLAN_FILE,
    model: 'Model 5.5',
  });
  await api.setBusy(true);
  const docs = await openWindow({
    project: 'docs',
    generation: 'G2',
    chat: { id: 'guide', title: 'Upgrade guide' },
  });
  await docs.addHuman('Write the upgrade guide.');
  await docs.addAssistant('The guide is written, and every link works.');

  await win.setChangedFiles(0);
  await win.addHuman('The total is too high with a discount. Why?');
  await win.addThought({ action: 'Thought', details: 'for 4s' });
  await win.addTool({ action: 'Read', details: 'src/cart.js' });
  await win.addAssistant(
    'The tax is added **twice**. Once is enough:\n\n```js:cart.js\nconst due = net - discount;\nreturn round(due * (1 + taxRate));\n```',
  );
  await phone.shows('.syntax-keyword', 'const');
  const callId = await win.askToRun('npm test -- cart', { description: 'Run the cart’s tests' });
  await phone.shows('.dock .command', 'npm test -- cart');
  return { ...scene, api, docs, injector, callId };
}

/** Calls `look` with a name at each stop. */
export async function tour(day, look) {
  for (const leg of [requests, sheets, prompts, review, troubles]) await leg(day, look);
}

async function requests({ win, docs, phone, page, callId }, look) {
  await look('chat-approval');
  await win.updateCard(callId, { always: true });
  await win.askOther('fetch');
  await phone.shows('.eyebrow', '1 of 2 waiting');
  await look('chat-two-requests');
  await phone.tap(page.locator('.dock .lasting-button'));
  await phone.shows('.confirmation', /later requests/);
  await look('chat-confirm-always');
  await phone.tap('Cancel');

  await docs.askQuestions([
    { text: 'Which versions should the guide cover?', options: ['Only 4.x', '3.x and 4.x'], other: true },
    { text: 'Where should it be linked from?', options: ['The README', 'The changelog'], multiple: true },
  ]);
  await phone.follow('Inbox, 1 waiting');
  await phone.shows('.option', /3\.x and 4\.x/);
  await look('inbox');
  await page.locator('.agent').last().scrollIntoViewIfNeeded();
  await look('inbox-agents');
  await phone.tap(page.locator('.agent', { hasText: 'Upgrade guide' }));
  await phone.tap('3.x and 4.x');
  await phone.shows('[aria-pressed=true]', /3\.x and 4\.x/);
  await look('chat-questions');
  await phone.tap('Skip');

  await phone.follow(/^shop/);
  await phone.tap(page.locator('.dock').getByRole('button', { name: 'Run', exact: true }));
  await phone.shows('.dock', /Allow this\?/);
  await phone.tap('Skip');
  await phone.shows('.toast', 'Skip: done');
  await look('chat-done');
  const long = await win.askToRun(`cat <<EOF >notes\u202E.txt\n${'a line of the file\n'.repeat(30)}EOF`);
  await phone.shows('.dock-hint', /Scroll/);
  await look('chat-long-command');
  await win.removeRow(long);
}

async function sheets({ win, api, relay, phone, page }, look) {
  const visit = async (name, opener, selector, text) => {
    await phone.tap(opener);
    await phone.shows(`.sheet ${selector}`, text);
    await look(name);
    await phone.tap('Close');
  };
  await win.addEdit({
    filename: 'cart.js',
    additions: 1,
    deletions: 2,
    diff: ' const net = sum(items);\n-const taxed = round(net * 1.2);\n-return round(taxed * 1.2);\n+return round(net * 1.2);',
  });
  await win.addAssistant(
    '### Done\n\nAll **14 tests** pass, with `total()` fixed. See [the notes](https://example.com).\n\n| Case | Before | After |\n|---|---|---|\n| Discount | 1296 | 1080 |',
  );
  await phone.shows(ANSWER, /14 tests/);
  await look('chat-idle');
  await visit('sheet-code', phone.button('Full screen').last(), '.syntax-keyword', 'return');
  await visit('sheet-mode', /^Mode\b/, '[role=radio]', 'Ask');
  await visit('sheet-model', /^Model\b/, '[role=radio]', 'Model 5');
  await phone.tap('More');
  await phone.shows('.sheet button', 'New chat');
  await look('sheet-menu');
  await visit('sheet-picture', 'Picture of Cursor', '.note', /^Taken at/);

  const body =
    '# Approach\n\nWrap `loadFeed` in a cache.\n\n```ts\nconst feed = cached(loadFeed, { seconds: 60 });\n```\n';
  writePlan(relay, PLAN_FILE, `---\nname: Cache the product feed\n---\n${body}`);
  await phone.follow(/^api/);
  await phone.shows('.plan', /Cache the product feed/);
  await phone.control('img', 'Working').waitFor();
  await look('chat-plan');
  await api.setBusy(false);
  await visit('sheet-plan', 'View Plan', '.prose', /Approach/);
  await page.goBack();
}

async function prompts({ win, phone, page }, look) {
  await phone.shows('h1', 'Fix the cart total');
  await win.setBusy(true);
  await win.setJobs([
    { title: 'Check every other use of total()', kind: 'subagent' },
    { title: 'Read the tax rules', kind: 'subagent' },
  ]);
  await win.setChangedFiles(5);
  await phone.send('Then update the changelog');
  await phone.shows('.receipt', 'Queued in Cursor');
  await attachImages(page, [{ name: 'receipt.jpg', width: 600, height: 400 }]);
  await page.getByAltText('receipt.jpg').waitFor();
  await look('chat-working');
  await phone.tap('Remove receipt.jpg');
  await phone.tap(/running$/);
  await phone.shows('.sheet .row-title', 'Read the tax rules');
  await look('sheet-jobs');
  await phone.tap('Close');
  await phone.tap('Edit');
  await phone.shows('.sheet h2', 'Edit queued prompt');
  await look('sheet-queue');
  await phone.tap('Close');
  await phone.tap('Remove');
  await win.setJobs([]);

  await win.setDraft('Also rename tax.js');
  await phone.send('Open a pull request');
  await phone.button('Send anyway').waitFor();
  await look('chat-desk-draft');
  await phone.tap('Discard');
  await phone.tap('Stop');
}

async function review({ phone, page }, look) {
  await phone.follow('Changes');
  await phone.shows('.file', /cart\.js/);
  await look('changes');
  await phone.follow(/^modified cart\.js/);
  await phone.tap(page.locator('.hunk-line[data-kind=add]'));
  await phone.shows('.syntax-keyword', 'export');
  await look('diff');
  await phone.tap('Back');
  await phone.follow(/receipt\.png/);
  await phone.shows('.blank-title', 'A binary file');
  await look('diff-binary');
  await page.evaluate(() => (location.hash = '#/changes/feeds/head'));
  await phone.shows('.blank-title', 'This chat has no folder');
  await look('changes-no-folder');

  await page.evaluate(() => (location.hash = '#/inbox'));
  await phone.shows('.all-clear', /Nothing is waiting/);
  await look('inbox-clear');
  await phone.follow('Activity');
  await phone.shows('.event', /Approved/);
  await look('activity');
  await phone.follow('Alerts');
  await phone.tap(phone.control('switch', 'Quiet hours'));
  await phone.shows('.fields', /Until/);
  await look('alerts');
  await phone.tap(phone.control('switch', 'Quiet hours'));
  await phone.follow('Devices');
  await phone.shows('.device', /This device/);
  await look('devices');
  await phone.tap('Revoke');
  await phone.shows('.sheet h2', 'Revoke this device?');
  await look('sheet-revoke');
  await phone.tap('Cancel');
  await phone.follow('Inbox');
}

async function troubles({ win, docs, relay, tap, injector, phone, page }, look) {
  const other = await win.addChat({ title: 'Release notes' });
  await win.askToRun('git push --tags', { chatId: other });
  await docs.addBanner('You have hit your usage limit.', { where: 'transcript' });
  await phone.shows('.card', /usage limit/);
  await phone.button('Show in Cursor').waitFor();
  await look('inbox-attention');
  await phone.tap(page.locator('.agent', { hasText: 'Release notes' }));
  await phone.shows('.banner', /not on screen/);
  await look('chat-off-screen');
  await phone.follow(/^Fix the cart total/);

  await relay.pair('Safari on iPad');
  await phone.shows('.notice', /has paired/);
  await look('chat-new-device');
  await phone.tap('Dismiss');

  await win.configure({ unknownMarkup: true });
  await phone.shows(STATUS, 'Cannot read this chat');
  await look('chat-unreadable');
  await win.configure({ unknownMarkup: false });
  await phone.lacks('.banner');
  await page.evaluate(() => (location.hash = '#/chat/gone'));
  await phone.shows('.blank-title', 'This chat is not open');
  await look('chat-closed');
  await page.goBack();

  tap.setUp(false);
  await phone.shows(STATUS, 'Cursor is closed');
  await look('cursor-closed');
  injector.emit('address:changed', { url: 'http://192.168.1.23:41873/' });
  await phone.shows('.notice', /address has changed/);
  await relay.stop('SIGKILL');
  await phone.shows(STATUS, 'Cannot reach your computer');
  await phone.send('Are you there?');
  await phone.shows('.receipt', 'Waiting for a connection');
  await look('offline');

  tap.setUp(true);
  await relay.start({ REMOTE_PAUSED: 'true' });
  await phone.shows('.composer .error', /paused/);
  await phone.shows(STATUS, 'Idle');
  await look('chat-paused');
  const devices = JSON.parse((await relay.cli('devices', '--json')).stdout);
  for (const { id } of devices) await relay.cli('devices', 'revoke', id);
  await phone.shows('h1', 'Not paired');
  await look('not-paired');
}
