// The input, its menus, and the window's other chats.
import assert from 'node:assert/strict';
import { until } from '../../support/until.js';
import { controlsClicked, element, succeed } from './helpers.js';

const PIXEL =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';
const prompted = async (win) => (await win.prompts()).map(({ text }) => text);

export const composerCases = {
  async 'prompts: either submit key, a busy agent, a slow input, a draft and an image'({ win, client }) {
    const send = (text, more) => client.done(client.emit('send_message', { text, ...more }));
    await win.configure({ submitKey: 'ctrl-enter' });
    await send('One\n\n"two" 👩‍💻 修');
    await win.configure({ submitKey: 'enter', clearDelayMs: 800 });
    await send('Slow\ninput');
    await win.configure({ clearDelayMs: 0 });
    await send('Look', { images: [{ name: 'dot.png', mimeType: 'image/png', data: PIXEL }] });
    assert.deepEqual((await win.prompts())[2].images, [
      { name: 'dot.png', size: Buffer.from(PIXEL, 'base64').length },
    ]);

    await win.setBusy(true);
    await win.setDraft('Half a\nthought');
    const { commandId } = await client.command('send_message', { text: 'Busy' });
    const { actions } = await client.waitFor(({ inbox }) =>
      inbox.find(({ draft }) => draft === 'Half a\nthought'),
    );
    await succeed(client, 'approve', { selectorPath: actions[1].selectorPath });
    await client.done(commandId);
    await until(async () => (await win.draft()) === 'Half a\nthought');
    assert.deepEqual(await prompted(win), ['One\n\n"two" 👩‍💻 修', 'Slow\ninput', 'Look', 'Busy']);
    assert.deepEqual([await win.queue(), await win.clicks(), await win.strayInput()], [['Busy'], [], '']);
  },

  async 'approve_all covers only what was shown'({ win, connect }) {
    await win.askToRun('one', { always: true });
    await win.askToRun('two');
    const client = await connect();
    await client.request('two');
    const commandId = client.emit('approve_all');
    await until(async () => (await win.clicks()).length > 0);
    await win.askToRun('three');
    await client.done(commandId);
    assert.deepEqual(
      (await win.clicks()).map(({ control, command }) => `${control} ${command}`),
      ['run one', 'run two'],
    );
  },

  async 'modes come from the menu, which is closed again'({ win, client }) {
    await win.configure({
      menusNeedRealInput: true,
      modes: [
        ['agent', 'Agent'],
        ['chat', 'Ask'],
        ['mine', 'Mine'],
      ].map(([id, label]) => ({ id, label })),
    });
    await win.askToRun('ls');
    const { available } = await succeed(client, 'list_modes');
    assert.deepEqual(
      available.map(({ label }) => label),
      ['Agent', 'Ask', 'Mine'],
    );
    for (const [at, mode] of [
      [1, 'chat'],
      [0, 'agent'],
    ]) {
      await succeed(client, 'set_mode', { modeId: available[at].id });
      assert.equal((await win.selection()).mode, mode);
      await client.waitFor((state) => state.mode.current === available[at].id);
    }
    assert.equal((await client.command('set_mode', { modeId: 'none' })).code, 'unknown_choice');
    assert.equal((await win.selection()).openMenus, 0);
    assert.deepEqual(
      (await controlsClicked(win)).filter((control) => !control.startsWith('menu')),
      [],
    );
  },

  async 'models and their toggles come from the menu, which is closed again'({ win, client }) {
    await win.configure({ menusNeedRealInput: true });
    await win.askToRun('ls');
    const { available, toggles } = await succeed(client, 'list_models');
    assert.deepEqual(available.map(({ label }) => label).sort(), ['Auto', 'Model 5', 'Model 5.5']);
    await succeed(client, 'set_model', { modelId: 'Model 5' });
    await client.waitFor((state) => state.model.current === 'Model 5');
    const [{ label }] = toggles.length > 0 ? toggles : (await succeed(client, 'list_models')).toggles;
    for (let times = 0; times < 2; times++) await succeed(client, 'set_model_toggle', { label, on: true });
    const selection = await win.selection();
    assert.deepEqual([selection.model, selection.toggles[label], selection.openMenus], ['Model 5', true, 0]);

    await win.configure({ triggerShowsEffort: true });
    await succeed(client, 'set_model', { modelId: 'Model 5.5' });
    await client.waitFor((state) => state.model.current === 'Model 5.5');
    assert.equal((await win.selection()).openMenus, 0);
    assert.deepEqual(
      (await controlsClicked(win)).filter((control) => !control.startsWith('menu')),
      [],
    );
  },

  async 'a background chat that waits is listed, and revealed on request'({ win, client }) {
    const other = await win.addChat({ title: 'Deploy' });
    await win.askToRun('make deploy', { chatId: other });
    const attention = await client.waitFor(({ inbox }) => inbox[0]);
    assert.deepEqual([attention.kind, attention.actions, await win.clicks()], ['attention', [], []]);
    assert.equal(client.state.chats.find(({ id }) => id === attention.chatId).title, 'Deploy');

    await succeed(client, 'reveal', { chatId: attention.chatId });
    assert.equal((await client.request('make deploy')).chatId, other);
    await client.waitFor(({ chats, inbox }) => chats.length === 2 && inbox.length === 1);
    assert.deepEqual(await controlsClicked(win), ['tab']);
  },

  async 'tabs: switching, prompting a background chat, and a new chat'({ win, client }) {
    await win.addAssistant('First');
    const other = await win.addChat({ title: 'Other' });
    await win.addAssistant('Second', { chatId: other });
    await client.waitFor(({ chatTabs }) => chatTabs.length === 2);
    await succeed(client, 'switch_tab', { tabTitle: 'Other' });
    assert.equal(client.state.activeChatId, other);
    await client.waitFor(({ messages }) => messages.map(({ text }) => text).join() === 'Second');

    await client.done(client.emit('send_message', { text: 'Back', chatId: win.chatId }));
    await succeed(client, 'new_chat');
    await client.done(client.emit('send_message', { text: 'Fresh' }));
    await element(client, ({ text }) => text === 'Fresh');
    const [back, fresh] = await win.prompts();
    assert.deepEqual([back.chatId, [win.chatId, other].includes(fresh.chatId)], [win.chatId, false]);
    assert.deepEqual(await controlsClicked(win), ['tab', 'tab', 'new-chat']);
  },

  async 'a picture of the window'({ client }) {
    const { mimeType, data } = await succeed(client, 'screenshot');
    assert.deepEqual(
      [mimeType, Buffer.from(data, 'base64').subarray(0, 2).toString('hex')],
      ['image/jpeg', 'ffd8'],
    );
  },
};
