// Secrets, against a real GNOME Keyring: unlocked, locked and absent.
import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { freePort } from '../support/ports.js';
import { notUnderWine, tool } from '../support/system.js';
import { useDesk } from '../support/tray-app.js';
import { until } from '../support/until.js';

/** Each has a desk of its own, whose bus can start no keyring but the test's. */
function withDesk(title, body) {
  describe(title, notUnderWine('It is about GNOME Keyring'), () => {
    const { desk, newApp } = useDesk();
    it('keeps the secret', async (test) => {
      const app = newApp(test, { CDP_URL: `http://127.0.0.1:${await freePort()}` });
      mkdirSync(app.dataDir);
      const probe = async (...words) => (await desk.run(tool('secrets_probe'), app.dataDir, ...words)).trim();
      await body({ desk, app, probe, index: join(app.dataDir, 'secrets.json') });
    });
  });
}

/** With no password it stays locked. Resolves with a function that ends it. */
async function startKeyring(desk, password) {
  const options = ['--foreground', '--components=secrets', ...(password ? ['--unlock'] : [])];
  const daemon = desk.launch('gnome-keyring-daemon', options, password);
  const isUp = async () => /true/.test(await askBus(desk, 'NameHasOwner', 'org.freedesktop.secrets'));
  await until(isUp);
  return async () => {
    daemon.kill();
    await until(async () => !(await isUp()));
  };
}

function askBus(desk, method, name) {
  const bus = ['--session', '--dest', 'org.freedesktop.DBus', '--object-path', '/org/freedesktop/DBus'];
  return desk.run('gdbus', 'call', ...bus, '--method', `org.freedesktop.DBus.${method}`, name);
}

withDesk('a keyring that is later locked, and then gone', async ({ desk, app, probe, index }) => {
  let stop = await startKeyring(desk, 'password');
  assert.equal(await probe('read', 'token'), 'unset');
  assert.equal(await probe('write', 'token', 'hunter2 é'), 'ok');
  assert.equal(await probe('read', 'token'), 'hunter2 é');
  const listed = readFileSync(index, 'utf8');
  assert.doesNotMatch(listed, /hunter2/);
  await stop();

  for (const state of ['locked', 'gone']) {
    stop = state === 'locked' ? await startKeyring(desk) : null;
    assert.equal(await probe('read', 'token'), 'keychain_locked', state);
    assert.equal(await probe('write', 'token', 'other'), 'keychain_locked', state);
    await app.start(['--background']);
    assert.match((await app.doctor()).secrets.reason, /locked/);
    await app.stop();
    await stop?.();
  }
  assert.equal(readFileSync(index, 'utf8'), listed);

  await startKeyring(desk, 'password');
  assert.equal(await probe('read', 'token'), 'hunter2 é');
  await app.start(['--background']);
  await until(async () => (await app.doctor()).secrets.state === 'works');
  assert.deepEqual([await probe('remove', 'token'), await probe('read', 'token')], ['ok', 'unset']);
});

withDesk('a keyring that never answers', async ({ desk, app, probe }) => {
  await startKeyring(desk, 'password');
  assert.equal(await probe('write', 'token', 'hunter2'), 'ok');
  const pid = Number(
    /(\d+),/.exec(await askBus(desk, 'GetConnectionUnixProcessID', 'org.freedesktop.secrets'))[1],
  );
  process.kill(pid, 'SIGSTOP');
  try {
    await app.start();
    await desk.find('The keychain is locked, or not running.');
    await app.connect();
  } finally {
    process.kill(pid, 'SIGCONT');
  }
  await until(async () => (await app.doctor()).secrets.state === 'works');
});

withDesk('no keyring', async ({ app, probe, index }) => {
  assert.equal(await probe('write', 'token', 'hunter2'), 'ok');
  assert.equal(await probe('read', 'token'), 'hunter2');
  assert.equal(statSync(index).mode & 0o777, 0o600);
  await app.start(['--background']);
  assert.match((await app.doctor()).secrets.reason, /in a file that only you can read/);

  writeFileSync(index, '{"token": {"val');
  assert.equal(await probe('write', 'token', 'other'), 'unreadable_file');
  assert.equal(readFileSync(index, 'utf8'), '{"token": {"val');
});

withDesk('a keyring that the uninstaller empties', async ({ desk, app, probe, index }) => {
  await startKeyring(desk, 'password');
  assert.equal(await probe('write', 'token', 'hunter2'), 'ok');
  const listed = readFileSync(index, 'utf8');
  assert.equal(await app.launchAgain(['--installer-task', 'forget-secrets']), 0);
  assert.equal(await probe('read', 'token'), 'unset');
  // With the old list back, the keyring itself is asked.
  writeFileSync(index, listed);
  assert.equal(await probe('read', 'token'), 'keychain_locked');
});
