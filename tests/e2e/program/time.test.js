// A clock that is set, and a computer that sleeps. Timers keep their real pace.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { matching, useBotScenes } from '../support/bot-scene.js';
import { redeem } from '../support/wire.js';

const HOURS_8 = 8 * 3600;

describe('time', () => {
  const openBot = useBotScenes();

  /** A prompt that a draft holds up, and a pairing code. */
  async function leaveWaiting({ win, client, relay }) {
    await win.setDraft('In the way');
    client.emit('send_message', { text: 'From before' });
    await client.waitFor(({ outbox }) => outbox[0]?.draft);
    return (await relay.newCode()).code;
  }

  async function assertWorks(bot) {
    const { win, client, relay } = bot;
    await win.setDraft('');
    await win.askToRun('make check');
    bot.user.tap(await bot.card(/make check/), 'Run');
    await bot.soon(async () => (await win.clicks()).some(({ command }) => command === 'make check'));
    await client.done(client.emit('send_message', { text: 'Fresh' }));
    assert.deepEqual(
      (await win.prompts()).map(({ text }) => text),
      ['Fresh'],
    );
    await relay.pair();
  }

  for (const [direction, reason] of [
    ['forward', /waited over 10 minutes/],
    ['back', /clock was set back/],
  ]) {
    it(`holds a waiting prompt and ends a code when the clock jumps ${direction}, and goes on`, async (test) => {
      const bot = await openBot(test, { where: 'private' });
      const code = await leaveWaiting(bot);
      if (direction === 'forward') bot.clock.advance(HOURS_8);
      else bot.setOnlyRelaysClockBack(HOURS_8);

      const held = await bot.client.waitFor(({ outbox }) => outbox.find(({ state }) => state === 'held'));
      assert.match(held.reason, reason);
      assert.equal((await redeem(bot.relay, code)).status, 401);
      await assertWorks(bot);
    });
  }

  it('after sleep, does nothing that was meant for the evening before, and shows what is new', async (test) => {
    const bot = await openBot(test, { where: 'private' });
    const { win, client, relay, clock } = bot;
    const code = await leaveWaiting(bot);
    const callId = await win.askToRun('make');
    const { handles } = await client.request('make');
    await bot.card(/make/);

    process.kill(relay.pid, 'SIGSTOP');
    let tap;
    try {
      tap = client.emit('approve', { selectorPath: handles.approve });
      await win.setDraft('');
      await win.updateCard(callId, { command: 'make clean' });
      clock.advance(HOURS_8);
    } finally {
      process.kill(relay.pid, 'SIGCONT');
    }

    assert.equal((await client.result(tap)).code, 'stale');
    await client.request('make clean');
    await client.waitFor(({ outbox }) => outbox[0].state === 'held');
    await bot.soon(() => matching(/make clean/, bot.home).length);
    assert.equal((await redeem(relay, code)).status, 401);
    assert.deepEqual(await win.clicks(), []);
    await win.removeRow(callId);
    await assertWorks(bot);
  });
});
