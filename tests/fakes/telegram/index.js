import { randomBytes } from 'node:crypto';
import { handleRequest } from './api.js';
import { Clock } from './clock.js';
import { TelegramError } from './errors.js';
import { Faults } from './faults.js';
import { Files } from './files.js';
import { Group } from './group.js';
import { Listener } from './listener.js';
import { Taps } from './taps.js';
import { Updates } from './updates.js';
import { User } from './user.js';

const BOT_ID = 8_200_000_001;

const newToken = () => `${BOT_ID}:AA${randomBytes(25).toString('base64url').slice(0, 33)}`;

function createWorld({
  now = Date.now,
  username = 'cursor_remote_test_bot',
  privateTopics = false,
  privacyMode = true,
  retryAfter = 30,
}) {
  const clock = new Clock(now);
  const updates = new Updates(clock);
  const identity = { id: BOT_ID, is_bot: true, first_name: 'Test Bot', username };
  return {
    clock,
    updates,
    privateTopics,
    privacyMode,
    retryAfter,
    token: newToken(),
    botUser: { describe: () => identity },
    bot: {
      ...identity,
      can_join_groups: true,
      can_read_all_group_messages: !privacyMode,
      supports_inline_queries: false,
      has_topics_enabled: privateTopics,
      allows_users_to_create_topics: privateTopics,
    },
    chats: new Map(),
    commands: new Map(),
    files: new Files(clock),
    taps: new Taps(clock, updates),
    faults: new Faults(),
    calls: [],
    violations: [],
  };
}

/** Starts a fake Bot API with one bot and nobody to talk to yet. The manual is docs/telegram-fake.md. */
export async function startTelegram(options = {}) {
  const world = createWorld(options);
  const { updates } = world;
  const listener = await new Listener((request, response) => handleRequest(world, request, response)).start();

  return {
    url: listener.url,
    bot: world.bot,
    calls: world.calls,
    violations: world.violations,
    get token() {
      return world.token;
    },
    get unansweredTaps() {
      return world.taps.unanswered;
    },
    get pendingUpdates() {
      return updates.pending;
    },
    get polling() {
      return updates.polling;
    },
    get webhook() {
      return updates.webhook;
    },
    get commands() {
      return [...world.commands.values()].at(-1) ?? [];
    },

    addUser: (user = {}) => new User(world, user),
    addGroup: (group) => new Group(world, group),

    failNext: (target, fault, repeats) => world.faults.plan(target, fault, repeats),
    flood: (chat, seconds) => chat.writes.flood(seconds),
    redeliver: (count) => updates.redeliver(count),
    restartUpdateIds: (firstId) => updates.restartIds(firstId),
    setWebhook: (url) => updates.setWebhook(url),

    setPrivateTopics(enabled) {
      world.privateTopics = enabled;
      Object.assign(world.bot, { has_topics_enabled: enabled, allows_users_to_create_topics: enabled });
    },

    revokeToken() {
      world.token = newToken();
      updates.refuseWaitingPoll(new TelegramError(401, 'Unauthorized'));
      return world.token;
    },

    stop: () => listener.stop(),
    async start() {
      await listener.start();
    },

    async close() {
      world.clock.close();
      await listener.stop();
    },
  };
}
