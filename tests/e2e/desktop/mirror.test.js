// The mirror, driven as a user would: by pointer and keys, and read as a screen reader would.
import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { launchCursor } from '../../fakes/cursor/index.js';
import { MENU } from '../support/desk.js';
import { occupyPort } from '../support/ports.js';
import { useDesk } from '../support/tray-app.js';
import { until } from '../support/until.js';

describe('the mirror', () => {
  const { desk, newApp } = useDesk();
  let cursor;
  before(async () => (cursor = await launchCursor()));
  after(() => cursor.close());

  async function openMirror(test, prepare, options) {
    const win = await cursor.openWindow({ chat: { title: 'Fix the cart' }, ...options });
    test.after(() => win.close());
    const app = newApp(test, { CDP_URL: cursor.cdpUrl, DESKTOP_NOTIFICATIONS: 'false' });
    await prepare?.(win);
    await app.start(['--background']);
    await desk.chooseFromTray(MENU.open);
    await desk.click('Fix the cart');
    await desk.find('Fix the cart', { role: 'heading' });
    return { app, win };
  }

  const clicked = async (win) => (await win.clicks()).map(({ control, command }) => `${control} ${command}`);
  const expectClicks = (win, ...wanted) =>
    until(
      async () => (await clicked(win)).join() === wanted.join(),
      () => clicked(win),
    );

  it('approves, skips, and asks before an approval that lasts', async (test) => {
    const { app, win } = await openMirror(test);
    await win.askToRun('npm test');
    await desk.click('Run');
    await expectClicks(win, 'run npm test');
    await desk.findNo('Run');

    await win.askToRun('rm \u202Egnp.a');
    await desk.find('rm ⟨U+202E⟩gnp.a');
    await desk.click('Skip');
    await desk.findNo('Skip');

    await win.askToRun('make', { always: true });
    await desk.click('Inbox');
    await desk.find('shop / Fix the cart');
    await desk.click('Always Run');
    await desk.find('Allow this from now on?');
    assert.equal((await win.clicks()).length, 2);
    await desk.click('Allow from now on');
    await expectClicks(win, 'run npm test', 'skip rm \u202Egnp.a', 'always make');
    await desk.find('Nothing needs you');
    assert.equal((await app.status()).recentEvents[0].actor, 'This computer');
  });

  it('approves nothing else than what the question showed, and says why', async (test) => {
    const { win } = await openMirror(test);
    const call = await win.askToRun('make', { always: 'Always Run' });
    await desk.click('Always Run');
    await desk.find('Allow this from now on?');
    await win.updateCard(call, { command: 'make clean' });
    await desk.find('make clean');
    await desk.click('Allow from now on');
    await desk.find(/has changed or is gone, so nothing was clicked/);
    assert.deepEqual(await win.clicks(), []);
  });

  it('ignores a press that began on another command', async (test) => {
    const { win } = await openMirror(test);
    const call = await win.askToRun('make');
    const { box } = await desk.findStill('Run', { description: '' });
    await desk.run('xdotool', 'mousemove', box[0] + 10, box[1] + 10, 'mousedown', 1);
    await win.updateCard(call, { command: 'make clean' });
    await desk.find('make clean');
    await desk.findStill('Run', { description: '' });
    await desk.run('xdotool', 'mouseup', 1);
    await desk.click('Skip');
    await expectClicks(win, 'skip make clean');
  });

  it('survives being resized while requests come and go', async (test) => {
    const { app, win } = await openMirror(test);
    let isResizing = true;
    const resizing = (async () => {
      for (let step = 0; isResizing; step++) await desk.resize('CursorRemote', 700 + 30 * (step % 9), 560);
    })();
    try {
      for (let round = 0; round < 12; round++) {
        const call = await win.askToRun(`make ${round}`);
        await desk.find('Run');
        await win.resolveCard(call, 'skip');
        await desk.findNo('Run');
      }
    } finally {
      isResizing = false;
      await resizing;
    }
    assert.equal(app.hasEnded, false);
  });

  it('lets the keyboard scroll through a long command, and goes back to its start if it changes', async (test) => {
    const { win } = await openMirror(test);
    const command = Array.from({ length: 80 }, (_, at) => `echo ${at}`).join('\n');
    const call = await win.askToRun(command);
    const atStart = (await desk.findStill(command)).box[1];
    await desk.press('shift+Tab');
    await desk.find('Run', { isFocused: true });
    const top = async () => (await desk.findStill(command)).box[1];
    const atEnd = await top();
    await desk.press('Prior');
    await until(async () => (await top()) > atEnd + 100);

    await win.updateCard(call, { command: `rm x\n${command}` });
    await until(async () => Math.abs((await desk.find(/^rm x\n/)).box[1] - atStart) < 5);
  });

  it('answers questions, stops the agent and sends a prompt', async (test) => {
    const { win } = await openMirror(test, null, { generation: 'G2' });
    await win.askQuestions([
      { text: 'Which database?', options: ['SQLite', 'Postgres'] },
      { text: 'Which name?', options: ['Shop'], other: true },
    ]);
    await desk.click('Inbox');
    await desk.find('Continue', { description: 'Not available' });
    await desk.click('Postgres');
    await desk.find('Postgres', { isChecked: true });
    await desk.fill('Your own answer', 'Baz');
    await desk.press('Return');
    await desk.find('Continue', { description: '' });
    await desk.type('aar');
    await desk.find(/^Cursor does not have what you typed yet/);
    await desk.find('Continue', { description: 'Not available' });
    await desk.press('Return');
    await desk.click('Continue');
    const [{ answers }] = await until(async () => (await win.answers()).length > 0 && win.answers());
    assert.deepEqual(answers, [['Postgres'], ['Bazaar']]);

    await desk.click('Fix the cart');
    await win.setBusy(true);
    await desk.click('Stop');
    await desk.findNo('Stop');
    assert.equal((await win.clicks()).filter(({ control }) => control === 'stop').length, 1);

    await desk.fill('Prompt', 'One');
    await desk.press('shift+Return');
    await desk.type('Two');
    await desk.closeWindow('CursorRemote');
    await desk.chooseFromTray(MENU.open);
    await desk.click('Send');
    await desk.find('One\nTwo', { description: 'You' });
    assert.deepEqual(
      (await win.prompts()).map(({ text }) => text),
      ['One\nTwo'],
    );
  });

  it('shows both texts when a draft is in the way, each in its place, and sends anyway', async (test) => {
    const { win } = await openMirror(test, (one) => one.setDraft('Theirs'));
    await desk.fill('Prompt', 'Mine');
    await desk.press('Return');
    await desk.find('Send anyway');
    await desk.click('Inbox');
    await desk.find('Theirs');
    const { box: text } = await desk.findStill(/The prompt: Mine/);
    const { box: button } = await desk.findStill('Open chat');
    assert.ok(button[1] + button[3] <= text[1], 'The header overlaps the text');
    await desk.click('Send anyway');
    await until(async () => (await win.prompts())[0]?.text === 'Mine' && (await win.draft()) === 'Theirs');
  });

  it('can be used with the keyboard alone, and names every control', async (test) => {
    const { win } = await openMirror(test);
    await win.askToRun('make');
    await desk.find('Run', { description: '' });
    const controls = (await desk.read()).filter(({ role }) => /button|text|box/.test(role));
    assert.deepEqual(
      controls.filter(({ name }) => !name),
      [],
    );

    await desk.find('Prompt', { isFocused: true });
    await desk.press('shift+Tab');
    await desk.find('Run', { isFocused: true, description: '' });
    await desk.press('space');
    await expectClicks(win, 'run make');
    await desk.press('ctrl+i');
    await desk.find('Nothing needs you');
    await desk.press('ctrl+w');
    await desk.expectWindows();
  });

  it('shows every kind of element, and follows the text as it streams', async (test) => {
    const { win } = await openMirror(test, null, { generation: 'G2' });
    await desk.find('No messages');
    const shows = async (adding, ...names) => {
      await adding;
      for (const name of names) await desk.find(name);
    };
    await shows(win.addHuman('See @cart.js', { mentions: ['cart.js'] }), 'See @cart.js', '@cart.js');
    await shows(win.addThought({ details: 'for 4s' }), 'Thought', 'for 4s');
    await shows(win.addTool({ action: 'Read', details: 'a.js' }), 'Read', 'a.js');
    await shows(
      win.addEdit({ filename: 'b.js', additions: 3, deletions: 1, diff: '-old\n+new' }),
      '+3',
      '+ new',
    );
    const todos = [{ text: 'First step', status: 'completed' }];
    await shows(win.addPlan({ title: 'A plan', todos }), 'A plan', 'First step', '1 of 1 done', 'Build');
    await shows(win.addAssistant('Before\n\n```js\nlet a;\n```\n\nAfter'), 'Before', 'let a;', 'After');
    const copy = (await desk.read()).findLast(({ name }) => name === 'Copy the code');
    await desk.clickAt(copy.box[0] + 10, copy.box[1] + 10);
    await until(async () => (await desk.clipboard()).trim() === 'let a;');
    const id = await win.addAssistant('It');
    await shows(win.appendText(id, ' grows'), 'It grows');
  });

  it('stays at the end of 5,000 messages, unless the user has scrolled away', async (test) => {
    const rows = Array.from({ length: 5000 }, (_, at) => ({ kind: 'assistant', text: `Message ${at}` }));
    const { win } = await openMirror(test, (one) => one.addRows(rows), { generation: 'G2' });
    await desk.find('Message 4999');
    assert.ok((await desk.read()).filter(({ role }) => role === 'list item').length < 100);
    await win.addAssistant('Newer');
    await desk.find('Newer');

    await desk.press('Prior', 'Prior', 'Prior');
    await desk.find('Latest');
    const placeOf = async () => (await desk.find('Message 4940')).box;
    const place = await placeOf();
    await win.addAssistant('Newest');
    await win.setBusy(true);
    await desk.find('Stop');
    assert.deepEqual(await placeOf(), place);
    await desk.click('Latest');
    await desk.find('Newest');
  });

  it("fetches nothing for an agent's text, and opens a link only after asking", async (test) => {
    const fetched = [];
    const server = await occupyPort((path) => String(fetched.push(path)));
    test.after(server.close);
    const base = `http://127.0.0.1:${server.port}`;
    const image = `<img src="${base}/image">`;
    const { app, win } = await openMirror(test, null, { generation: 'G2', project: image });
    await win.addHuman(image);
    await win.addTool({ action: image, details: image });
    await win.addAssistantHtml(`<table background="${base}/back"><tr><td>Cell${image}</td></tr></table>`);
    await win.askToRun(image, { description: image });
    await win.addAssistant(`[https://bank.example](${base}/link)`);
    await desk.find(image, { description: 'You' });

    const { box } = await desk.findStill('https://bank.example');
    await desk.clickAt(box[0] + 20, box[1] + box[3] / 2);
    await desk.find(`${base}/link`);
    assert.deepEqual(app.opened(), []);
    await desk.click('Open in the browser');
    await until(() => app.opened().length > 0);
    assert.deepEqual([app.opened(), fetched], [[`${base}/link`], []]);
  });
});
