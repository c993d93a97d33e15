// A scene with a Telegram bot in it: the fake Bot API, a user, and one clock for the relay and Telegram.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startTelegram } from '../../fakes/telegram/index.js';
import { FakeClock } from './fake-clock.js';
import { useScenes } from './scene.js';
import { until } from './until.js';

const SECONDS_A_LOOK = 0.125;

export const labelsOf = (message) => message.buttons.flat().map(({ label }) => label);
export const fromBot = (chat, topic) => chat.messages({ fromBot: true, topic });
export const matching = (pattern, chat, topic) =>
  fromBot(chat, topic).filter(({ text }) => pattern.test(text));

/** What a test does with the bot. `home` is the chat that the user first linked. */
class BotScene {
  printed = '';
  telegramIsAheadMs = 0;

  constructor(clock) {
    this.clock = clock;
  }

  setOnlyRelaysClockBack(seconds) {
    this.clock.setBack(seconds);
    this.telegramIsAheadMs += seconds * 1000;
  }

  /** Waits with the clock running several times faster, so that Telegram's pace costs the test little. */
  soon(probe) {
    return until(
      async () => {
        const value = await probe();
        if (!value && this.telegram.unansweredTaps.length === 0) this.clock.advance(SECONDS_A_LOOK);
        return value;
      },
      () => `${probe}\n${this.describe()}`,
    );
  }

  /** The newest message of the bot that matches. */
  sees(pattern, { chat = this.home, topic } = {}) {
    return this.soon(() => matching(pattern, chat, topic).at(-1));
  }

  /** The message that has this button. */
  card(pattern, label = 'Run', { chat = this.home, topic } = {}) {
    return this.soon(() => matching(pattern, chat, topic).findLast((one) => labelsOf(one).includes(label)));
  }

  topic(pattern, chat = this.home) {
    return this.soon(() => chat.topics().find(({ name }) => pattern.test(name)));
  }

  topicNameOf({ chat, topic }) {
    return chat.topics().find(({ id }) => id === topic)?.name;
  }

  /** Says it, and resolves with the bot's reply. */
  ask(text, { chat = this.home, user = this.user, ...options } = {}) {
    return this.replyTo(user.say(chat, text, options));
  }

  replyTo(message) {
    return this.soon(() => fromBot(message.chat).find(({ replyTo }) => replyTo === message));
  }

  /** Resolves when the bot has dealt with every update so far. */
  async drained() {
    await this.ask('/help', { chat: this.user.chat });
  }

  async newToken() {
    return (await this.relay.cli('telegram-token')).stdout.trim();
  }

  async register(user) {
    const reply = await this.ask(`/register ${await this.newToken()}`, { chat: user.chat, user });
    assert.match(reply.text, /You are registered\./);
  }

  /** Resolves with `doctor`'s check of that name, once its reason and fix match. */
  check(name, pattern) {
    return this.soon(async () => {
      const checks = JSON.parse((await this.relay.cli('doctor', '--json')).stdout);
      this.clock.advance(1);
      return checks.find((check) => check.name === name && pattern.test(`${check.reason} ${check.fix}`));
    });
  }

  async restart(signal, whileDown) {
    await this.relay.stop(signal);
    this.printed += this.relay.output;
    await whileDown?.();
    await this.relay.start();
  }

  describe() {
    const line = ({ topic, text, buttons }) => JSON.stringify([topic, text.slice(0, 200), buttons]);
    const calls = this.telegram.calls.slice(-12).map((call) => `${call.method} ${call.description ?? ''}`);
    return [
      ...this.home.messages().slice(-25).map(line),
      calls.join(', '),
      this.relay.output.split('Ctrl+C').at(-1),
    ].join('\n');
  }
}

/**
 * As `useScenes`. `where` is 'group' (a forum, after /sync), 'private', or 'nowhere' (nobody is registered).
 * Every test also checks that the bot broke none of Telegram's rules and printed no token.
 */
export function useBotScenes(openScene = useScenes()) {
  return async function openBot(test, { where = 'group', api, env, mayFlood, ...options } = {}) {
    const folder = mkdtempSync(join(tmpdir(), 'clock-'));
    const clock = new FakeClock(folder);
    const bot = new BotScene(clock);
    const telegram = await startTelegram({ now: () => clock.now() + bot.telegramIsAheadMs, ...api });
    const secret = telegram.token.split(':')[1];
    const user = telegram.addUser({ id: 1001, firstName: 'Dev' });
    const home = where === 'group' ? telegram.addGroup({ title: 'Agents', members: [user] }) : user.chat;
    Object.assign(bot, { telegram, user, home });
    // A hook that fails keeps later ones from running, so those that check come last.
    test.after(() => telegram.close());
    const settings = {
      TELEGRAM_ENABLED: 'true',
      TELEGRAM_API_URL: telegram.url,
      TELEGRAM_BOT_TOKEN: telegram.token,
      LOG_LEVEL: 'debug',
      ...clock.env,
      ...(typeof env === 'function' ? await env(telegram) : env),
    };
    Object.assign(bot, await openScene(test, { chat: { title: 'Fix cart' }, ...options, env: settings }));
    test.after(() => {
      rmSync(folder, { recursive: true });
      assert.deepEqual(telegram.violations, []);
      if (!mayFlood)
        assert.deepEqual(
          telegram.calls.filter(({ status }) => status === 429),
          [],
        );
      assert.ok(!`${bot.printed}${bot.relay.output}`.includes(secret), 'The token was printed');
    });

    if (where === 'private') await bot.register(user);
    if (where === 'group') assert.match((await bot.ask(`/start ${await bot.newToken()}`)).text, /Sync is on/);
    return bot;
  };
}

/** For `prepare`: a chat in use, which /sync gives a topic. */
export const withGreeting = (win) => win.addAssistant('Hello');
