// Fires an event at every hook that wants it, and makes one answer of their replies.
import { uriPath } from '../paths.js';
import { hooksFor, PERMISSION_EVENTS } from './hook-files.js';
import { OutputClock, startHook } from './hook-process.js';
import { VERSION } from './program.js';

const USER_EMAIL = 'dev@example.com';
const LONGEST_CONTEXT = 10_000;
const STRONGEST_FIRST = ['deny', 'ask', 'allow'];
const MODEL_EVENTS = new Set(['sessionStart', 'beforeSubmitPrompt', 'stop']);
const TEXT_FIELDS = ['user_message', 'agent_message', 'followup_message', 'additional_context'];

const isOnSchema = (reply) =>
  reply?.constructor === Object &&
  [undefined, ...STRONGEST_FIRST].includes(reply.permission) &&
  [undefined, true, false].includes(reply.continue) &&
  TEXT_FIELDS.every((field) => reply[field] === undefined || typeof reply[field] === 'string');

function readReply({ timedOut, exitCode, stdout }, isLost) {
  if (timedOut) return { outcome: 'timed-out', reply: null };
  if (exitCode === 2) return { outcome: 'blocked', reply: null };
  if (exitCode !== 0) return { outcome: 'failed', reply: null };
  if (!stdout.trim()) return { outcome: 'empty', reply: null };
  if (isLost) return { outcome: 'lost', reply: null };
  try {
    const reply = JSON.parse(stdout);
    if (isOnSchema(reply)) return { outcome: 'replied', reply };
  } catch {
    // Not JSON, which counts the same as the wrong JSON.
  }
  return { outcome: 'malformed', reply: null };
}

/** What Cursor acts on, given how the hook ended. */
function effectOf(event, { failClosed }, { outcome, reply }) {
  if (reply) return reply;
  const blocks =
    outcome === 'blocked' || failClosed || (outcome === 'malformed' && PERMISSION_EVENTS.has(event));
  return blocks ? { permission: 'deny', continue: false } : {};
}

function merge(replies) {
  const permission = STRONGEST_FIRST.find((one) => replies.some((reply) => reply.permission === one));
  return {
    permission,
    message: replies.find((reply) => reply.permission === 'deny' && reply.user_message)?.user_message,
    refusesPrompt: replies.some((reply) => reply.continue === false),
    followUp: replies.findLast((reply) => reply.followup_message)?.followup_message,
    contexts: replies
      .map((reply) => reply.additional_context)
      .filter((text) => text && text.length <= LONGEST_CONTEXT),
  };
}

export class Hooks {
  #running = new Set();
  #world;
  #clock;

  constructor(world) {
    this.#world = world;
    if (world.options.losesQuickOutput) this.#clock = new OutputClock();
  }

  running() {
    return [...this.#running].map(({ event, chatId, level, pid, kill, output }) => ({
      event,
      chatId,
      level,
      pid,
      kill,
      stdout: output(),
    }));
  }

  /** `subject` is what a matcher is tested against. `fields` may replace the common ones. */
  async fire(event, chat, fields, subject) {
    const { home, env } = this.#world.options;
    const entries = hooksFor(event, { home, folder: chat.folder, subject, loopCount: fields.loop_count });
    const conversationId = fields.conversation_id ?? chat.id;
    const payload = {
      conversation_id: conversationId,
      generation_id: '',
      model: 'default',
      ...(MODEL_EVENTS.has(event) && { model_id: 'default', model_params: [] }),
      session_id: conversationId,
      hook_event_name: event,
      cursor_version: VERSION,
      workspace_roots: [uriPath(chat.folder)],
      user_email: USER_EMAIL,
      transcript_path: chat.transcript.announcedPath,
      ...fields,
    };
    const environment = {
      PATH: process.env.PATH,
      HOME: home,
      CURSOR_PROJECT_DIR: chat.folder,
      CLAUDE_PROJECT_DIR: chat.folder,
      CURSOR_VERSION: VERSION,
      CURSOR_USER_EMAIL: USER_EMAIL,
      ...(payload.transcript_path && { CURSOR_TRANSCRIPT_PATH: payload.transcript_path }),
      ...env,
    };
    return merge(await Promise.all(entries.map((entry) => this.#run(entry, chat.id, payload, environment))));
  }

  async #run(entry, chatId, payload, environment) {
    const { options, chance, note } = this.#world;
    const about = { event: payload.hook_event_name, chatId, level: entry.level };
    // Drawn now, so that the seed's sequence does not depend on how fast hooks are.
    const mayLose = chance(Number(options.losesQuickOutput));
    const hook = { ...about, ...startHook(entry, payload, environment, { clock: this.#clock, ...options }) };
    this.#running.add(hook);
    const result = await hook.ended;
    this.#running.delete(hook);
    const reading = readReply(result, mayLose && result.wasQuick);
    const { stdout, stderr, startedAt, printedAt, ms } = result;
    note({
      type: 'hook',
      ...about,
      ...reading,
      pid: hook.pid,
      payload,
      stdout,
      stderr,
      startedAt,
      printedAt,
      ms,
    });
    return effectOf(about.event, entry, reading);
  }

  /** Ends one chat's hooks, or all. */
  async kill(chatId) {
    const hooks = [...this.#running].filter((hook) => !chatId || hook.chatId === chatId);
    for (const hook of hooks) hook.kill();
    await Promise.all(hooks.map((hook) => hook.ended));
  }

  close() {
    this.#clock?.stop();
  }
}
