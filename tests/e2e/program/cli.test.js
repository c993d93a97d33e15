import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { connectClient, newLoneRelay, startLoneRelay } from '../support/lone-relay.js';
import { scanQrCode } from '../support/qr.js';
import { useScenes } from '../support/scene.js';
import { nativePath, notUnderWine } from '../support/system.js';
import { bearer, RawPoller, RawSocket, redeem, request, writeRaw } from '../support/wire.js';

const ESCAPES = '\x1b[2J\x1b]0;title\x07\x9b31m\u202e';
const UNPRINTABLE = /(?!\n)[\p{Cc}\p{Cf}]/u;

async function succeed(relay, ...args) {
  const { status, stdout, stderr } = await relay.cli(...args);
  assert.deepEqual([status, stderr], [0, '']);
  return stdout;
}
const jsonOf = async (relay, command) => JSON.parse(await succeed(relay, command, '--json'));

describe('the command line', () => {
  const openScene = useScenes();

  it('has help and a version', async (test) => {
    const relay = await newLoneRelay(test);
    const help = await succeed(relay, '--help');
    for (const word of ['serve', 'pair', 'devices revoke', 'status', '--json', 'DATA_DIR'])
      assert.ok(help.includes(word), word);
    assert.equal(await succeed(relay, 'pair', '-h'), help);
    assert.match(await succeed(relay, '--version'), /^cursor-remote-cli \d+\.\d+\.\d+\n$/);
  });

  it('points to the help for what it does not know', async (test) => {
    const relay = await newLoneRelay(test);
    for (const [args, advice] of [
      [[], /^Usage:/],
      [['dance'], /"dance" is not a command.*--help/],
      [['pair', '--jsno'], /--jsno.*--help/],
      [['devices', 'revoke'], /takes one ID/],
      [[`dance${ESCAPES}`], /--help/],
    ]) {
      const { status, stdout, stderr } = await relay.cli(...args);
      assert.deepEqual([status, stdout], [2, '']);
      assert.match(stderr, advice);
      assert.doesNotMatch(stderr, UNPRINTABLE);
    }
  });

  it('says so when no instance is running, or the last one was killed', async (test) => {
    const [never, killed] = [await newLoneRelay(test), await startLoneRelay(test)];
    await killed.stop('SIGKILL');
    for (const relay of [never, killed]) {
      for (const args of [
        ['pair'],
        ['pair', '--json'],
        ['devices'],
        ['devices', 'revoke', 'a'],
        ['status'],
      ]) {
        const { status, stdout, stderr } = await relay.cli(...args);
        assert.deepEqual([status, stdout], [1, '']);
        assert.match(stderr, /^CursorRemote is not running.*cursor-remote-cli serve.*\n$/);
        assert.ok(stderr.includes(nativePath(relay.dataDir)));
      }
      const { status, stdout } = await relay.cli('status', '--json');
      assert.deepEqual([status, JSON.parse(stdout)], [1, { running: false }]);
    }
  });

  it('gives fresh codes, as a QR code and as JSON', async (test) => {
    const relay = await startLoneRelay(test);
    const text = await succeed(relay, 'pair');
    const [address, scanned] = scanQrCode(text).split('/#pair=');
    assert.equal(address, relay.url);
    assert.ok(text.includes(`The code ${scanned} `));
    assert.doesNotMatch(text, UNPRINTABLE);

    const { url, code, expiresAt, ...rest } = await jsonOf(relay, 'pair');
    assert.deepEqual([url, rest], [`${relay.url}/#pair=${code}`, {}]);
    assert.match(expiresAt, /^\d{4}-.*Z$/);
    for (const fresh of [scanned, code]) assert.equal((await redeem(relay, fresh)).status, 200);
  });

  it('lists and revokes devices', async (test) => {
    const relay = await startLoneRelay(test);
    assert.match(await succeed(relay, 'devices'), /No device is paired/);
    const { deviceId } = await relay.pair('Zoë’s 📱');
    const [{ lastSeen, ...device }] = await jsonOf(relay, 'devices');
    assert.deepEqual(device, { id: deviceId, name: 'Zoë’s 📱' });
    assert.match(lastSeen, /^\d{4}-.*Z$/);
    assert.match(await succeed(relay, 'devices'), new RegExp(`^${deviceId} .* Zoë’s 📱$`, 'm'));

    await succeed(relay, 'devices', 'revoke', deviceId);
    assert.deepEqual(await jsonOf(relay, 'devices'), []);
    const again = await relay.cli('devices', 'revoke', deviceId);
    assert.equal(again.status, 1);
    assert.match(again.stderr, /No paired device has that id/);
  });

  it('shows what is running', async (test) => {
    const { win, relay, client } = await openScene(test, { chat: { id: 'cart', title: 'Fix the cart' } });
    await win.askToRun('npm test');
    await client.request('npm test');
    const { running, pid, url, connected, devices, clients, inbox, chats } = await jsonOf(relay, 'status');
    assert.deepEqual(
      { running, pid, url, connected, devices, clients, inbox },
      {
        running: true,
        pid: await relay.ownPid(),
        url: relay.url,
        connected: true,
        devices: 1,
        clients: 1,
        inbox: 1,
      },
    );
    assert.deepEqual(chats, client.state.chats);
    const text = await succeed(relay, 'status');
    assert.match(text, /1 paired, 1 connected/);
    assert.match(text, /shop \/ Fix the cart: waiting approval/);

    assert.match(await succeed(await startLoneRelay(test), 'status'), /Cursor: +not connected\. \w/);
  });

  it('prints the names of devices and chats, and commands, as plain text', async (test) => {
    const { win, relay, client } = await openScene(test, { chat: { id: 'odd', title: `Chat${ESCAPES}` } });
    await relay.pair(`Phone${ESCAPES}\r\nForged line`);
    await win.askToRun(`echo ${ESCAPES}`);
    const [{ actions }] = await client.waitFor(({ inbox }) => inbox[0]?.actions.length && inbox);
    await client.done(client.emit('click_action', { selectorPath: actions[0].selectorPath }));

    const printed = [await succeed(relay, 'devices'), await succeed(relay, 'status')];
    await relay.stop();
    for (const text of [...printed, relay.output]) {
      assert.match(text, /Phone.*Forged line/);
      assert.doesNotMatch(text, UNPRINTABLE);
    }
  });

  for (const signal of ['SIGINT', 'SIGTERM']) {
    it(
      `exits with 0 on ${signal}, whatever its clients are doing`,
      signal === 'SIGTERM' ? notUnderWine('Windows has no SIGTERM') : {},
      async (test) => {
        const { win, relay, client, token } = await openScene(test);
        await win.askToRun('ls', { ignoreClicks: true });
        client.emit('approve', { selectorPath: (await client.request('ls')).handles.approve });
        const raw = await RawSocket.join(relay, { token });
        await (await RawPoller.open(relay)).hold();
        await writeRaw(relay, 'GET /health HTT');
        assert.equal(await relay.stop(signal), 0, relay.output);
        await raw.closed();
      },
    );
  }

  it('keeps two instances apart', async (test) => {
    const [one, two] = [await startLoneRelay(test), await startLoneRelay(test)];
    const { token } = await one.pair();
    await connectClient(test, one, { token });
    assert.equal((await request(two, '/api/devices', { headers: bearer(token) })).status, 401);
    assert.equal((await redeem(two, (await one.newCode()).code)).status, 401);
    assert.equal((await jsonOf(two, 'status')).pid, await two.ownPid());
    await two.stop();
    assert.equal((await jsonOf(one, 'status')).pid, await one.ownPid());
  });
});
