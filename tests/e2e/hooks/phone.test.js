// The phone page, with chats that come by hooks.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { openHookedScene } from '../support/hooked-scene.js';
import { withOldChats } from '../support/old-chats.js';
import { HUMAN, STATUS, usePhoneBrowser } from '../support/phone.js';
import { until } from '../support/until.js';

const RISKY = 'git push --force';

describe('the phone, by hooks', () => {
  const openPhone = usePhoneBrowser();

  async function phoneScene(test, options) {
    const scene = await openHookedScene(test, options);
    const chat = await scene.startChat();
    const phone = await openPhone(test, scene.relay.pairingUrl);
    await phone.shows(HUMAN, 'Fix the cart');
    return { ...scene, chat, phone };
  }

  async function assertNotOffered(phone, ...names) {
    for (const name of names) assert.equal(await phone.button(name).count(), 0, `${name} is offered`);
  }

  it('opens on the agent at work, lists it first, and offers only what it can do', async (test) => {
    const { chat, phone } = await phoneScene(test, { prepare: withOldChats(4) });
    assert.equal(new URL(phone.page.url()).hash, `#/chat/${chat.id}`);
    await phone.button('Stop at next step').waitFor();
    await assertNotOffered(phone, 'Stop', 'Attach an image', /^Mode/);
    await phone.tap('More');
    await phone.shows('.limits .note', /cannot change the mode/);
    await assertNotOffered(phone, 'New chat', 'Show in Cursor', 'Picture of Cursor');
    await phone.tap('Drive and operators');
    await phone.button('Project memory').waitFor();
    await assertNotOffered(phone, 'Start an operator');
    await phone.page.goBack();
    await phone.follow('Inbox');
    await phone.shows('.agent .row-title', 'Old 4');
    await phone.shows('.agent .row-title', 'Cart');
    assert.equal((await phone.texts('.agent .row-title'))[0], 'Cart');
  });

  it('warns before Run, and then shows the card that only the desk can answer', async (test) => {
    const { chat, phone } = await phoneScene(test, { runMode: 'allowlist' });
    const running = chat.shell(RISKY);
    await phone.shows('.dock .warning', /may ask again at the desk/);
    await phone.tap('Run');
    await phone.shows('.dock .card-title', /Answer this at the desk/);
    await phone.shows('.dock .command', RISKY);
    await assertNotOffered(phone, 'Run', 'Skip', 'Show in Cursor');
    await chat.answerCard('run');
    assert.equal(await running, 'ran');
    await phone.lacks('.dock');

    const options = [
      { id: 'a', label: 'Postgres' },
      { id: 'b', label: 'SQLite' },
    ];
    const asking = chat.ask({
      title: 'Storage',
      questions: [{ id: 'q', prompt: 'Which database?', options }],
    });
    await phone.shows('.dock .card-title', /Which database\?[^]*Postgres[^]*SQLite/);
    await assertNotOffered(phone, 'Show in Cursor');
    await Promise.all([chat.answerQuestion(), asking]);
  });

  it('tells a skipped and a failed command from one that ran', async (test) => {
    const { chat, phone } = await phoneScene(test);
    await chat.shell('npm test', { output: '4 passed' });
    await chat.shell('npm run lint', { output: '2 problems', exitCode: 1 });
    const skipping = chat.shell(RISKY);
    await phone.tap('Skip');
    assert.equal(await skipping, 'denied');
    await phone.shows('.tool-line', /^Skipped: .*git push/);
    await phone.shows('.tool-line', /^Failed: .*npm run lint/);
    await phone.shows('.tool-line', /^(?!Failed|Skipped).*npm test.*4 passed/s);
  });

  it('steers a waiting prompt in, and stops at the next step without saying that it has', async (test) => {
    const { cursor, client, chat, phone } = await phoneScene(test);
    await phone.send('Use the other API');
    await phone.tap('Steer now');
    await client.waitFor(({ outbox }) => outbox[0] && !outbox[0].steerHandle);
    await chat.shell('ls');
    await until(() =>
      cursor.record.some(({ type, text }) => type === 'context' && /the other API/.test(text)),
    );
    await phone.lacks('.outgoing-state');

    await phone.tap('Stop at next step');
    await phone.shows(STATUS, /Stopping at the next step/);
    await phone.page.getByText('It stops at its next step').waitFor();
    assert.equal(await chat.shell('ls'), 'denied');
    await phone.follow('Inbox');
    await phone.follow('Activity');
    await phone.shows('.event .row-title', 'Told the agent to stop');
  });
});
