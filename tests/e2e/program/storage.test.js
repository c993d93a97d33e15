// A disk that fills up, and a database that is damaged or read-only.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { connectClient } from '../support/lone-relay.js';
import { useScenes } from '../support/scene.js';
import { until } from '../support/until.js';
import { bearer, request } from '../support/wire.js';

const storageCheck = async (relay) =>
  JSON.parse((await relay.cli('doctor', '--json')).stdout).find(({ name }) => name === 'storage');

/** The kernel then fails every write to a file, as on a full disk, which only root could mount. */
const setDiskFull = (relay, isFull) =>
  execFileSync('prlimit', [`--pid=${relay.pid}`, `--fsize=${isFull ? 0 : 'unlimited'}:`]);

describe('storage', () => {
  const openScene = useScenes();

  async function openFillable(test) {
    const scene = await openScene(test);
    await scene.relay.stop();
    // The limit also comes with a signal, which a full disk does not.
    await scene.relay.start({}, ['sh', '-c', 'trap "" XFSZ; exec "$0" "$@"']);
    const client = await scene.connect();
    await client.waitFor(({ inputAvailable }) => inputAvailable);
    return { ...scene, client };
  }

  it('on a full disk, watches and stops but does nothing else, and recovers by itself', async (test) => {
    const { win, relay, client, connect } = await openFillable(test);
    setDiskFull(relay, true);
    await win.askToRun('make');
    const approval = { selectorPath: (await (await connect()).request('make')).handles.approve };
    for (const [name, payload] of [
      ['approve', approval],
      ['send_message', { text: 'Not stored' }],
    ]) {
      const { ok, code, error } = await client.command(name, payload);
      assert.deepEqual([ok, code], [false, 'storage']);
      assert.match(error, /state\.sqlite.*free space/);
    }
    assert.deepEqual([await win.clicks(), await win.prompts()], [[], []]);
    assert.equal((await storageCheck(relay)).state, 'unavailable');

    setDiskFull(relay, false);
    assert.equal((await storageCheck(relay)).state, 'works');
    await client.done(client.emit('approve', approval));

    setDiskFull(relay, true);
    await win.setBusy(true);
    await client.waitFor(({ agentActivityLive }) => agentActivityLive);
    await client.done(client.emit('stop'));
    assert.deepEqual(
      (await win.clicks()).map(({ control }) => control),
      ['run', 'stop'],
    );
  });

  it('holds a prompt that was waiting when the disk filled, and sends it once', async (test) => {
    const { win, relay, client } = await openFillable(test);
    await win.setDraft('In the way');
    const commandId = client.emit('send_message', { text: 'Waiting' });
    await client.waitFor(({ outbox }) => outbox[0]?.draft);
    setDiskFull(relay, true);
    await win.setDraft('');
    const held = await client.waitFor(({ inbox }) => inbox.find((one) => /free space/.test(one.description)));
    assert.deepEqual([client.state.outbox[0].state, await win.prompts()], ['held', []]);

    setDiskFull(relay, false);
    client.emit('approve', {
      selectorPath: held.actions.find(({ type }) => type === 'approve').selectorPath,
    });
    await client.done(commandId);
    assert.equal((await win.prompts()).length, 1);
  });

  it('cuts off a revoked device on a full disk, and says that it will not last', async (test) => {
    const { relay, token, deviceId } = await openFillable(test);
    const lost = await connectClient(test, relay, { token });
    setDiskFull(relay, true);
    const { status, stderr } = await relay.cli('devices', 'revoke', deviceId);
    assert.equal(status, 1);
    assert.match(stderr, /only until CursorRemote starts again/);
    await until(() => lost.state === null);
    assert.equal((await request(relay, '/api/devices', { headers: bearer(token) })).status, 401);

    setDiskFull(relay, false);
    assert.equal((await relay.cli('devices', 'revoke', deviceId)).status, 0);
  });

  it('goes on watching when the database is damaged under it, and clicks nothing', async (test) => {
    const { win, relay, client } = await openScene(test);
    const path = join(relay.dataDir, 'state.sqlite');
    // Written by another program, so that the relay's cache of the file is void.
    execFileSync('sqlite3', [path, 'PRAGMA wal_checkpoint(TRUNCATE)']);
    writeFileSync(path, Buffer.alloc(statSync(path).size, 'junk'), { flag: 'r+' });

    await win.askToRun('make');
    const { handles } = await client.request('make');
    assert.equal((await client.command('approve', { selectorPath: handles.approve })).code, 'storage');
    assert.deepEqual(await win.clicks(), []);
    const { state, fix } = await storageCheck(relay);
    assert.equal(state, 'unavailable');
    assert.match(fix, /not a database|malformed/);
  });

  it('does not start from a read-only database, names it, and leaves it whole', async (test) => {
    const { relay, connect } = await openScene(test);
    await relay.stop();
    const path = join(relay.dataDir, 'state.sqlite');
    const before = readFileSync(path);
    execFileSync('chmod', ['400', path]);
    // Root may write anywhere, unless it gives that up.
    const asUser = process.getuid() === 0 ? ['setpriv', '--bounding-set=-dac_override'] : [];
    await assert.rejects(
      relay.start({}, asUser),
      /state\.sqlite \(it is read-only\); check that DATA_DIR is writable/,
    );
    assert.ok(readFileSync(path).equals(before));

    execFileSync('chmod', ['600', path]);
    await relay.start({}, asUser);
    const client = await connect();
    await client.waitFor(({ inputAvailable }) => inputAvailable);
    await client.done(client.emit('send_message', { text: 'Writable again' }));
  });
});
