// What the hooks route costs at its start and at rest, beside a Cursor that has been used for long.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { residentBytesOf } from './contenders.js';
import { historyOf, withHookedScene } from './hooked.js';
import { cpuMsOf, exactCpuMsOf, processesIn } from './processes.js';

const OLD_CHATS = 1000;
const PROJECTS = 20;
const HOURS_BETWEEN_CHATS = 6;
/** As many as the relay lists. */
const RECENT_CHATS = 20;
const HELD_HOOKS = 12;
const STARTS = 5;
/** A chat is watched closely for 15 s after its last sign, and that is reviewed every 5 s. */
const COOLING_MS = 21_000;
const IDLE_SECONDS = 30;
const SECONDS_BETWEEN_WRITES = 5;

const PADDING = `PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;
  INSERT INTO cursorDiskKV SELECT printf('agentKv:blob:%064d', value), zeroblob(20000) FROM generate_series(1, 100000);`;

async function addYearsOfUse({ cursor, relay }) {
  for (let index = 0; index < OLD_CHATS; index++)
    cursor.openChat({
      title: `Old chat ${index}`,
      folder: join(relay.folder, `project${index % PROJECTS}`),
      history: historyOf(20),
      updatedAt: Date.now() - (1 + index * HOURS_BETWEEN_CHATS) * 3_600_000,
    });
  await cursor.flushDatabase();
  await cursor.kill();
  execFileSync('sqlite3', [cursor.databasePath, PADDING]);
  assert.ok(statSync(cursor.databasePath).size > 2e9);
  await cursor.restart();
}

async function measureStarts({ relay, connect }) {
  const times = [];
  while (times.length < STARTS) {
    await relay.stop();
    const startedAt = performance.now();
    await relay.start();
    const client = await connect({ deltas: true });
    await client.waitFor(({ chats }) => chats.filter(({ lastLine }) => lastLine).length >= RECENT_CHATS);
    times.push(performance.now() - startedAt);
    client.close();
  }
  return times;
}

async function measureRest({ cursor, relay, client, startChat, heldHook }) {
  await client.waitFor(() => true);
  for (let index = 0; index < HELD_HOOKS; index++) {
    const chat = await startChat(`Task ${index}`);
    await chat.finish('Done.');
    await heldHook(chat, 'stop');
  }
  await sleep(COOLING_MS);

  const hooks = processesIn(cursor.hooks().map(({ pid }) => pid));
  const ofHooks = (measure) => hooks.reduce((sum, pid) => sum + measure(pid), 0);
  const [relayBefore, hooksBefore] = [cpuMsOf(relay.pid), ofHooks(exactCpuMsOf)];
  for (let second = 0; second < IDLE_SECONDS; second += SECONDS_BETWEEN_WRITES) {
    cursor.chats.at(-1).stored.touch();
    await sleep(SECONDS_BETWEEN_WRITES * 1000);
  }
  assert.equal(cursor.hooks().length, HELD_HOOKS);
  return {
    relayMs: (cpuMsOf(relay.pid) - relayBefore) / IDLE_SECONDS,
    hooksMs: (ofHooks(exactCpuMsOf) - hooksBefore) / IDLE_SECONDS,
    relayBytes: residentBytesOf(relay.pid),
    hookBytes: ofHooks(residentBytesOf) / HELD_HOOKS,
  };
}

export function measureHooksIdle() {
  return withHookedScene({ prepare: addYearsOfUse }, async (scene) => ({
    startMs: await measureStarts(scene),
    idle: await measureRest(scene),
  }));
}
