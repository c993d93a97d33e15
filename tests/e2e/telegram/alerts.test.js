// The alert service, as Telegram presents it.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { matching, useBotScenes } from '../support/bot-scene.js';

describe('alerts in Telegram', () => {
  const openBot = useBotScenes();

  it('makes no sound for a muted project, but does for a test and for one reminder, which it takes back', async (test) => {
    const bot = await openBot(test, {
      where: 'private',
      env: { MUTED_PROJECTS: 'Blog', REMIND_AFTER_MIN: '5' },
    });
    const blog = await bot.openWindow({ project: 'blog' });
    const watcher = await bot.connect({ alerts: true });
    await blog.askToRun('make feed');
    const callId = await bot.win.askToRun('make cart');
    assert.deepEqual(
      [(await bot.card(/make feed/)).silent, (await bot.card(/make cart/)).silent],
      [true, false],
    );

    await bot.soon(() => watcher.events.some(({ name }) => name === 'alert:raised'));
    bot.clock.advance(301);
    assert.equal((await bot.sees(/shop \/ Fix cart\nStill waiting: Wants to run a command/)).silent, false);
    await bot.relay.cli('alerts', 'test');
    assert.equal((await bot.sees(/This is a test/)).silent, false);
    assert.equal(matching(/Still waiting/, bot.home).length, 1);
    await bot.win.resolveCard(callId, 'run');
    await bot.soon(() => matching(/Still waiting/, bot.home).length === 0);
  });

  it('says once, aloud, that Cursor was lost while an agent worked, and then that it is back', async (test) => {
    const bot = await openBot(test, { where: 'private', tapped: true });
    await bot.win.setBusy(true);
    await bot.client.waitFor(({ agentStatus }) => agentStatus !== 'idle');
    bot.tap.setUp(false);
    assert.equal((await bot.sees(/shop \/ Fix cart\nLost Cursor while it was working/)).silent, false);
    bot.tap.setUp(true);
    assert.equal((await bot.sees(/Cursor is back/)).silent, true);
    assert.equal(matching(/🔌/, bot.home).length, 2);
  });
});
