// An older Cursor, which both routes reach: the two simulators play the two sides of the same chats.
import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { launchCursor } from '../../fakes/cursor/index.js';
import { openHookedScene } from '../support/hooked-scene.js';
import { until } from '../support/until.js';

const RISKY = 'git push --force';

describe('a chat that two routes see', () => {
  let browser;
  before(async () => (browser = await launchCursor()));
  after(() => browser.close());

  async function openScene(test, options) {
    const win = await browser.openWindow({ chat: { id: 'cart', title: 'Cart' } });
    test.after(() => win.close());
    const scene = await openHookedScene(test, {
      env: { CDP_URL: browser.cdpUrl, LOG_LEVEL: 'debug' },
      ...options,
    });
    await scene.client.waitFor(({ activeChatId }) => activeChatId === 'cart');
    await win.addHuman('Fix the cart');
    return { ...scene, win, chat: await scene.startChat('Fix the cart', { id: 'cart' }) };
  }

  it('is listed once, with one item for each request, and each goes by its own route', async (test) => {
    const { client, win, chat } = await openScene(test, { runMode: 'allowlist' });
    await win.setBusy(true);
    const running = chat.shell(RISKY);
    const held = await client.request(RISKY);
    assert.equal((await client.command('approve', { selectorPath: held.handles.approve })).ok, true);
    assert.deepEqual(await win.clicks(), []);

    await until(() => chat.card);
    await win.askToRun(RISKY);
    const card = await client.request(RISKY);
    assert.equal((await client.command('approve', { selectorPath: card.handles.approve })).ok, true);
    chat.answerCard('run');
    assert.equal(await running, 'ran');
    assert.equal((await win.clicks()).length, 1);
    assert.deepEqual(
      client.state.chats.map(({ id, cannot }) => [id, cannot]),
      [['cart', undefined]],
    );
    const inboxes = client.events.map(({ payload }) => payload.inbox).filter(Boolean);
    assert.equal(Math.max(...inboxes.map(({ length }) => length)), 1);
  });

  it('stays live off screen, keeps its ids, and is prompted without a switch', async (test) => {
    const { relay, client, win, chat, status } = await openScene(test);
    await client.waitFor(({ messages }) => messages.length === 1);
    await win.switchChat(await win.addChat({ title: 'Other' }));
    await chat.finish('It is **fixed**.');
    await until(() => relay.output.includes('A hook called: "stop"'));
    await client.waitFor(({ messages, health }) => messages.length === 2 && health.state === 'ok');
    await status(chat, 'idle');
    const ids = client.state.messages.map(({ id }) => id);

    await win.addAssistant('It is **fixed**.', { chatId: 'cart' });
    await win.switchChat('cart');
    await client.waitFor(({ capabilities }) => capabilities.some(({ name }) => name === 'tabs'));
    await win.addAssistant('Only on screen');
    await client.waitFor(({ messages }) => messages.length === 3);
    assert.deepEqual(
      client.state.messages.slice(0, 2).map(({ id }) => id),
      ids,
    );

    await win.switchChat(await win.addChat({ title: 'Third' }));
    await client.waitFor(({ messages }) => messages.length === 2);
    await client.done(client.emit('send_message', { chatId: 'cart', text: 'Now the tax' }));
    await until(() => chat.prompts.at(-1) === 'Now the tax');
    assert.deepEqual([await win.clicks(), await win.prompts()], [[], []]);
  });
});
