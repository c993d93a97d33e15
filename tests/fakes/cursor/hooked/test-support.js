// For the simulator's own tests: a Cursor in a throw-away home, with hooks that are one line of shell.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { HookedCursor } from './index.js';

export const replying = (reply, more) => ({ command: `printf %s '${JSON.stringify(reply)}'`, ...more });

/** A hook that prints what `release` is given under that name. */
export const held = (name, more) => ({
  command: `until [ -e "$HOME/${name}" ]; do sleep 0.02; done; cat "$HOME/${name}"; rm "$HOME/${name}"`,
  ...more,
});

export async function setUp(t, options = {}, chatOptions = {}) {
  const home = mkdtempSync(join(tmpdir(), 'hooked-'));
  const folder = join(home, 'shop');
  mkdirSync(folder);
  const cursor = await HookedCursor.start({ home, ...options });
  t.after(async () => {
    await cursor.close();
    rmSync(home, { recursive: true });
  });
  const query = (sql) =>
    execFileSync('sqlite3', ['-readonly', cursor.databasePath, sql], { encoding: 'utf8' }).trim();
  return {
    home,
    folder,
    cursor,
    query,
    chat: cursor.openChat({ id: 'c1', title: 'Cart', folder, ...chatOptions }),
    stored: (key) => JSON.parse(query(`SELECT value FROM cursorDiskKV WHERE key = '${key}'`) || 'null'),
    recorded: (type) => cursor.record.filter((entry) => entry.type === type),
    log: (path) => readFileSync(join(cursor.logFolder, path), 'utf8'),
    setHooks(hooks, root = home) {
      mkdirSync(join(root, '.cursor'), { recursive: true });
      const lists = Object.entries(hooks).map(([event, entries]) => [event, [entries].flat()]);
      writeFileSync(
        join(root, '.cursor', 'hooks.json'),
        JSON.stringify({ version: 1, hooks: Object.fromEntries(lists) }),
      );
    },
    release(name, reply) {
      writeFileSync(join(home, 'reply'), JSON.stringify(reply));
      renameSync(join(home, 'reply'), join(home, name));
    },
  };
}
