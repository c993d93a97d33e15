// Operators, dictation, questions and speech on the phone, in Telegram and at the desk.
import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { launchCursor } from '../../fakes/cursor/index.js';
import { labelsOf, useBotScenes } from '../support/bot-scene.js';
import { MENU } from '../support/desk.js';
import { MODEL_KEY, startModelServer } from '../support/model-server.js';
import { sentTo, usePhones } from '../support/phone.js';
import { speechEnv, startSpeechDispatcher } from '../support/speech.js';
import { chatWith, connectAgent, newFolder, promptsTo, teamOptions } from '../support/team.js';
import { useDesk } from '../support/tray-app.js';
import { until } from '../support/until.js';
import { NEEDS_LINUX, NEEDS_POP_UPS } from '../support/system.js';

describe('Drive on the phone', () => {
  const { pairedPhone } = usePhones();

  async function openDrive(phone) {
    await phone.tap('More');
    await phone.tap('Drive and operators');
  }

  it('takes a tangent, a switch and a merge in words, and leaves other prompts alone', async (test) => {
    const { win, phone, page } = await pairedPhone(test, await teamOptions(test));
    async function say(words, proposal) {
      await page.fill('#prompt', words);
      await phone.tap('Send');
      await phone.shows('.preview > p', proposal);
    }
    await say('tangent: research rate limiting', 'Start an operator for: research rate limiting');
    assert.deepEqual(await win.prompts(), []);
    await phone.tap('Do it');
    await phone.shows('.preview > p', 'Beta has started.');
    const chatId = await chatWith(win, 'research rate limiting');
    await win.addAssistant('Use a token bucket.', { chatId });

    await say('show me beta', 'Switch to Beta');
    await phone.tap('Do it');
    await phone.shows('[data-type=assistant]', /token bucket/);
    assert.equal(await win.activeChat(), chatId);

    await say('merge beta into alpha', 'Merge Beta into Alpha');
    await phone.tap('Do it');
    await phone.shows('.preview > p', 'Beta is merged into Alpha.');
    assert.match((await promptsTo(win, 'cart'))[0], /Use a token bucket/);

    await say('Tangent lines are wrong', /^Start an operator/);
    await phone.tap('Send as a prompt');
    await until(async () => (await sentTo(win)).includes('Tangent lines are wrong'));
    await phone.send('um, show me the the diff');
    await until(async () => (await sentTo(win)).includes('um, show me the the diff'));
  });

  it('previews dictation, with undo, a rewrite, and a mode and model in one tap', async (test) => {
    const model = await startModelServer(test);
    const env = {
      ...model.env,
      DICTATION_GLOSSARY: 'red is = Redis',
      CURSOR_PLANNING_MODELS: 'nothing, deep',
    };
    const { win, phone, page } = await pairedPhone(test, await teamOptions(test, { env }));
    await win.configure({ models: ['Quick 1', 'Deep 2'] });
    await openDrive(phone);
    await phone.tap(phone.control('switch', 'Drive'));
    await phone.shows('[role=switch][aria-checked=true]', 'Drive');
    await page.goBack();
    const holds = (text) => until(async () => (await page.inputValue('#prompt')) === text);

    const said = 'Um, design a a red is cache in src/um.js';
    await page.fill('#prompt', said);
    await phone.tap('Send');
    await phone.shows('.preview > p', 'Tidied: filler, glossary.');
    await holds('Design a Redis cache in src/um.js');
    model.script.push({ text: 'Design a cache in src/um.js.' });
    await phone.tap('Rewrite');
    await holds('Design a cache in src/um.js.');
    await phone.tap('Use Plan mode, planning model');
    await phone.shows('.preview > p', 'Plan mode, with Deep 2.');
    const { mode, model: chosen } = await win.selection();
    assert.deepEqual([mode, chosen, await win.prompts()], ['plan', 'Deep 2', []]);
    await phone.tap('Undo');
    await holds(said);
    await phone.tap('Send');
    await until(async () => (await sentTo(win))[0] === said);
    await phone.send('Thanks');
    await until(async () => (await sentTo(win))[1] === 'Thanks');

    await page.fill('#prompt', '/ask can the cache go?');
    for (const words of ['Tidied: control words.', /^Ask mode/]) {
      await phone.tap('Send');
      await phone.shows('.preview > p', words);
    }
    assert.equal((await win.prompts()).length, 2);
    await phone.tap('Send');
    await until(async () => (await sentTo(win))[2] === 'can the cache go?');
  });

  it('starts no second operator when an order whose answer was lost is given again', async (test) => {
    const { win, relay, phone, page } = await pairedPhone(test, await teamOptions(test));
    const url = `${relay.url}/api/operators`;
    const loseAnswer = (route) =>
      route
        .fetch({ url, headers: { authorization: route.request().headers().authorization } })
        .then(() => route.abort());
    await page.route('**/api/operators', loseAnswer, { times: 1 });
    await page.fill('#prompt', 'tangent: count files');
    await phone.tap('Send');
    for (const words of [/may or may not have worked/, 'That order was taken before. Beta has started.']) {
      await phone.tap('Do it');
      await phone.shows('.preview > p', words);
    }
    assert.equal((await win.prompts()).length, 1);
  });

  it('directs with buttons, answers an agent, shows what it did, and speaks', async (test) => {
    const options = await teamOptions(test);
    const { win, relay, phone, page } = await pairedPhone(test, options);
    const { call } = await connectAgent(test, relay, options.path);
    await page.evaluate(() => {
      window.spoken = [];
      speechSynthesis.speak = ({ text }) => window.spoken.push(text);
    });
    await openDrive(phone);
    await phone.tap('Project memory');
    await phone.control('textbox', 'Memory').fill('We use Redis.');
    await phone.tap('Save');
    await phone.lacks('.sheet');
    await openDrive(phone);
    await phone.tap(phone.control('radio', 'Terse'));
    await phone.control('textbox', 'Task').fill('Count <b>files</b>');
    await phone.tap('Start an operator');
    await phone.shows('.sheet [role=status]', 'Beta has started.');
    assert.match((await sentTo(win))[0], /^Count <b>files<\/b>.*We use Redis.$/s);
    const onBeta = (name) => phone.tap(page.locator('.operator').last().getByRole('button', { name }));
    await onBeta('Pause');
    await phone.shows('.operator .note', /paused/);
    await call('agent_screen_decision', { operator_name: 'beta', text: 'Skip <vendor>' });
    await call('tts_speak', { text: 'Halfway there.' });
    await until(async () => (await page.evaluate(() => window.spoken)).includes('Halfway there.'));
    await page.goBack();

    const chosen = call('ask_user', { question: 'Which store?', options: ['Redis', 'Files'] });
    await phone.tap('Files');
    assert.equal((await chosen).answer, 'Files');
    const written = call('ask_user', { question: 'Which name?' });
    // The first question has such a box too, and may still be shown.
    await phone.shows('.card-title', /Which name/);
    await phone.control('textbox', 'Write an answer').fill('Basket');
    await phone.tap('Answer');
    assert.equal((await written).answer, 'Basket');

    await call('notify_user', { text: 'Look at this' });
    await phone.follow('Activity');
    await phone.tap('Beta');
    await phone.shows('.agent-screen [aria-label=Decisions] li', 'Skip <vendor>');
    await page.goBack();
    await page.goBack();
    await openDrive(phone);
    await onBeta('Dismiss');
    await onBeta(/^Stop and dismiss/);
    await phone.shows('.sheet [role=status]', 'Dismissed: Beta.');
  });
});

describe('Drive in Telegram', () => {
  const openBot = useBotScenes();

  it("directs operators, and carries an agent's question and message", async (test) => {
    const options = await teamOptions(test);
    const bot = await openBot(test, { where: 'private', ...options });
    const { call } = await connectAgent(test, bot.relay, options.path);
    const says = async (command, pattern) => assert.match((await bot.ask(command)).text, pattern);
    const chosen = call('ask_user', { question: 'Which <store>?', options: ['Redis'] });
    const card = await bot.card(/asks: Which <store>/, 'Redis');
    assert.deepEqual(labelsOf(card), ['Decline', 'Redis', 'Write an answer']);
    assert.match((await bot.ask('Files', { replyTo: card })).text, /Answered/);
    await bot.soon(() => /✅ Write an answer, by Dev/.test(card.text));
    assert.equal((await chosen).answer, 'Files');

    assert.match((await bot.ask('/tangent research limits', { replyTo: card })).text, /Beta has started/);
    await says('/switch beta', /Beta is in the foreground. Your messages now go to it/);
    assert.equal(await bot.win.activeChat(), await chatWith(bot.win, 'research limits'));
    await says('/pause beta', /Beta is paused/);
    await says('/operators', /Beta · shop · paused · standard\nresearch limits/);
    await says('/resume beta', /Beta is resumed/);
    await says('/merge beta', /Name the operator/);
    await says('/merge beta into alpha', /Beta is merged into Alpha/);
    await says('/dismiss beta', /no operator "beta". Choose from Alpha/);
    await says('/dismiss alpha', /Dismissed: Alpha/);
    await call('notify_user', { text: 'All <done>' });
    await bot.sees(/An agent says: All <done>/);

    const elsewhere = await connectAgent(test, bot.relay, newFolder(test));
    const asking = elsewhere.call('ask_user', {
      question: 'No chat of mine is open. Go on?',
      options: ['Go'],
    });
    await bot.user.tap(await bot.card(/No chat of mine/, 'Go'), 'Go');
    assert.equal((await asking).answer, 'Go');
  });
});

describe('Drive at the desk', () => {
  const { desk, newApp } = useDesk();
  let cursor;
  before(async () => (cursor = await launchCursor()));
  after(() => cursor.close());

  async function startApp(test, moreEnv) {
    const { env, prepare, ...window } = await teamOptions(test, { env: moreEnv });
    const win = await cursor.openWindow(window);
    test.after(() => win.close());
    await prepare(win);
    const app = newApp(test, { CDP_URL: cursor.cdpUrl, DESKTOP_NOTIFICATIONS: 'false', ...env });
    await app.start(['--background']);
    await until(async () => (await app.status()).chats[0]?.status === 'idle');
    return { app, win, ...(await connectAgent(test, app, window.path)) };
  }

  it('is switched on in the tray, and directs and previews in the mirror', NEEDS_POP_UPS, async (test) => {
    const { win, call } = await startApp(test);
    await desk.chooseFromTray(MENU.open);
    await desk.find('Prompt');
    await desk.findNo('Operators');
    await desk.chooseFromTray(MENU.drive);
    await desk.fill('Prompt', 'um, fix the the cart');
    await desk.press('Return');
    await desk.find('Tidied: filler.');
    await desk.click('Send');
    await until(async () => (await sentTo(win))[0] === 'fix the cart');
    await desk.fill('Prompt', '/plan a cache');
    for (const words of ['Tidied: control words.', /^Plan mode/]) {
      await desk.click('Send');
      await desk.find(words);
    }
    assert.deepEqual([(await win.selection()).mode, (await win.prompts()).length], ['plan', 1]);
    await desk.click('Send');
    await until(async () => (await sentTo(win))[1] === 'a cache');
    await desk.fill('Prompt', 'tangent: count files');
    await desk.press('Return');
    await desk.click('Do it');
    await desk.find('Beta has started.');
    await desk.expectTooltip(/Drive: plan mode, Alpha/);

    const asking = call('ask_user', { question: 'Which store?', options: ['Redis'] });
    await desk.click('Redis');
    assert.equal((await asking).answer, 'Redis');
    await call('agent_screen_decision', { operator_name: 'Beta', text: 'Skip <b>vendor</b>' });
    await desk.click('Operators');
    await desk.find('Decided: Skip <b>vendor</b>');
    await desk.fill('Memory', 'We use Redis.');
    await desk.click('Save');
    await desk.click('Switch to Beta');
    await desk.expectTooltip(/Drive: agent mode, Beta/);
    await desk.click('Merge Beta into Alpha');
    await desk.find('Beta is merged into Alpha.');
    assert.match((await sentTo(win)).at(-1), /Decided: Skip <b>vendor.*We use Redis.$/s);
  });

  it('keeps a key for its address alone, and shows the usage', async (test) => {
    const [model, other] = [await startModelServer(test), await startModelServer(test)];
    await startApp(test);
    await desk.chooseFromTray(MENU.settings);
    await desk.click('Model', { window: 'Settings', role: 'push button' });
    await desk.resize('Settings', 820, 760);
    await desk.fill('Address', model.url);
    await desk.press('Tab');
    await desk.type(MODEL_KEY);
    await desk.press('Return');
    await desk.find('Forget the key');
    model.script.push({ text: 'Yes, I am here.' });
    await desk.click('Ask');
    await desk.find('It says: Yes, I am here.');
    await desk.find('gpt-4.1-mini: requests 1, tokens in 30, out 7');

    await desk.fill('Address', other.url);
    await desk.press('Return');
    await desk.click('Ask');
    await desk.find(/^The stored key is for another address/);
    assert.deepEqual(other.requests, []);
  });

  it("reads aloud with the system's voice", NEEDS_LINUX, async (test) => {
    const speech = await startSpeechDispatcher(test, newFolder(test));
    const { call } = await startApp(test, { DESKTOP_SPEECH: 'Terse', ...speech.env });
    for (const text of ['--help $(it) is <done>. Two. Three.', "Zwölf isn't cut off.", 'Last.'])
      assert.equal((await call('tts_speak', { text })).spoken, true);
    await until(() => speech.said().includes('Last.'));
    assert.deepEqual(speech.said(), ['--help $(it) is <done>. Two.', "Zwölf isn't cut off.", 'Last.']);
    assert.ok(speech.soundBytes() > 10_000);

    await speech.restart();
    await until(async () => {
      await call('tts_speak', { text: 'Again.' });
      return speech.said().includes('Again.');
    });
  });

  it('says that nothing is read aloud where there is no voice', NEEDS_LINUX, async (test) => {
    const { call } = await startApp(test, { DESKTOP_SPEECH: 'Terse', ...speechEnv(newFolder(test)) });
    await until(async () => (await call('tts_speak', { text: 'Anyone?' })).spoken === false);
  });
});
