// What the tests of the hooks route start from: a Cursor 3.32 with our hooks, the relay, and a paired client.
import assert from 'node:assert/strict';
import { appendFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { HookedCursor } from '../../fakes/cursor/hooked/index.js';
import { Client } from './client.js';
import { freePort } from './ports.js';
import { Relay, runCli } from './relay.js';
import { until } from './until.js';
import { isWindows } from './system.js';

/** Runs `integrate` for the relay's user and data. */
export async function integrate(relay, ...args) {
  const { HOME, DATA_DIR } = relay.env;
  const { status, stderr } = await runCli(['integrate', ...args], { env: { HOME, DATA_DIR, MCP_PORT: '0' } });
  if (status !== 0) throw new Error(stderr);
}

/** Cursor begins a turn only once the hook that reports its prompt has ended. */
export async function assertPrompts(chat, texts) {
  await until(
    () => chat.prompts.length >= texts.length,
    () => chat.prompts.join(),
  );
  assert.deepEqual(chat.prompts, texts);
}

/** In the file, so that a test can still change it. */
function storeAway({ dataDir }) {
  mkdirSync(dataDir, { recursive: true });
  appendFileSync(join(dataDir, 'settings.env'), 'AWAY=on\n');
}

/** Starts a Cursor 3.32 in the relay's home, and puts our hooks into it. Call it before the relay starts. */
export async function startHookedCursor(relay, options = {}) {
  const cursor = await HookedCursor.start({ home: relay.env.HOME, losesQuickOutput: true, ...options });
  relay.env.CURSOR_PATH = cursor.programPath;
  // Wine always has a desktop, which counts as in use for its first two minutes.
  if (isWindows) storeAway(relay);
  await integrate(relay, '--user');
  return cursor;
}

/**
 * `env` holds settings, `prepare` runs before the relay starts, and the other options are the simulator's.
 * With no desktop the user counts as away.
 */
export async function openHookedScene(test, { env, auth, prepare, ...options } = {}) {
  const relay = new Relay({ CDP_URL: `http://127.0.0.1:${await freePort()}`, DEBOUNCE_MS: '20', ...env });
  const folder = join(relay.folder, 'shop');
  mkdirSync(folder);
  const clients = [];
  const cursor = await startHookedCursor(relay, options);
  test.after(async () => {
    for (const client of clients) client.close();
    await cursor.close();
    await relay.dispose();
  });
  await prepare?.({ cursor, relay, folder });
  await relay.start();
  const { token, deviceId } = await relay.pair();
  const connect = async (extraAuth) => {
    clients.push(await Client.connect(relay.url, { token, ...extraAuth }));
    return clients.at(-1);
  };
  const client = await connect(auth);

  /** Resolves with the chat's entry in `chats`, once it has that status. */
  const status = (chat, wanted) =>
    client.waitFor(({ chats }) => chats.find((one) => one.id === chat.id && one.status === wanted));

  /** Opens a chat, prompts it at the desk, and has the client show it. */
  async function startChat(prompt = 'Fix the cart', chatOptions = {}) {
    const chat = cursor.openChat({ title: 'Cart', folder, ...chatOptions });
    await chat.prompt(prompt);
    await client.waitFor(({ chats }) => chats.some(({ id }) => id === chat.id));
    await client.command('switch_window', { chatId: chat.id });
    return chat;
  }

  /** Resolves with the chat's running hook for that event. */
  const heldHook = (chat, event) =>
    until(() => cursor.hooks().find((hook) => hook.event === event && hook.chatId === chat.id));

  return { cursor, relay, client, token, deviceId, folder, connect, status, startChat, heldHook };
}
