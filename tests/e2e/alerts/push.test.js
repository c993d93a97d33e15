// Web Push, from the real binary to a push service on loopback.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { useAuthority } from '../support/certificates.js';
import { startLoneRelay } from '../support/lone-relay.js';
import { clicksIn } from '../support/phone.js';
import { startPushService } from '../support/push-service.js';
import { useScenes } from '../support/scene.js';
import { until } from '../support/until.js';

const isTest = ({ kind }) => kind === 'test';
const kindsOf = ({ messages }) => messages.map(({ kind }) => kind);

describe('Web Push', () => {
  const authority = useAuthority();
  const openScene = useScenes();

  async function pushedScene(test, { env, ...options } = {}) {
    const service = await startPushService(test, authority);
    const scene = await openScene(test, {
      chat: { title: 'Fix cart' },
      ...options,
      env: { ...service.env, ...env },
    });
    return { ...scene, service, phone: await service.subscribeDevice(scene.relay, scene.token) };
  }

  async function loneScene(test, env) {
    const service = await startPushService(test, authority);
    const relay = await startLoneRelay(test, { ...service.env, ...env });
    const addPhone = async () => {
      const device = await relay.pair();
      return Object.assign(await service.subscribeDevice(relay, device.token), device);
    };
    return { service, relay, addPhone };
  }

  it('alerts once for a request and once for the finish, past a hidden page and a silent one', async (test) => {
    const { win, relay, token, connect, phone } = await pushedScene(test);
    const hidden = await connect({ alerts: true });
    await win.setBusy(true);
    const callId = await win.askToRun('npm test');
    const asking = await phone.receives(/npm test/);
    await win.redraw(callId);
    await win.resolveCard(callId, 'run');
    await phone.receives(({ kind }) => kind === 'withdrawal');
    await win.addAssistant('Done');
    await win.setBusy(false);
    await phone.receives(/Finished/);
    await relay.api(token, 'POST', '/api/alerts/test');
    await phone.receives(isTest);

    assert.deepEqual(kindsOf(phone), ['needs_you', 'withdrawal', 'finished', 'test']);
    assert.deepEqual(
      phone.messages.map(({ title }) => title),
      ['shop / Fix cart', undefined, 'shop / Fix cart', 'CursorRemote'],
    );
    assert.deepEqual(
      [phone.messages[1].id, phone.attempts[0].headers.topic, phone.attempts[1].headers.topic],
      [asking.id, asking.id, asking.id],
    );
    assert.equal(new Set(phone.attempts.map(({ headers }) => headers.authorization)).size, 1);
    assert.equal(hidden.events.filter(({ name }) => name === 'alert:raised').length, 3);
  });

  it('is quiet only for the device that says it has seen the alert', async (test) => {
    const { win, relay, service, connect, phone } = await pushedScene(test);
    const other = await service.subscribeDevice(relay, (await relay.pair()).token);
    const { socket } = await connect({ alerts: true });
    socket.once('alert:raised', ({ id }) => socket.emit('alert:seen', { id }));
    await win.askToRun('ls');
    await other.receives(/ls/);
    await relay.cli('alerts', 'test');
    await phone.receives(isTest);
    assert.deepEqual(kindsOf(phone), ['test']);
  });

  it('offers Skip but never Run, hides secrets, and skips only the command that it quoted', async (test) => {
    const { win, relay, token, phone } = await pushedScene(test, { generation: 'G2' });
    for (const [command, shown] of [
      ['ls', 'ls'],
      ['ls\nrm a.js', 'ls⟨U+000A⟩rm a.js'],
      ['ls \u202Ex', 'ls ⟨U+202E⟩x'],
      ['x'.repeat(9000), `${'x'.repeat(299)}…`],
      ['PGPASSWORD=walrus psql -l', 'PGPASSWORD=[hidden-secret] psql -l'],
    ]) {
      await win.askToRun(command, { always: 'Always Run' });
      const { actions } = await phone.receives(({ body }) => body === `Wants to run a command: ${shown}`);
      assert.deepEqual(
        actions.map(({ label }) => label),
        ['Skip'],
      );
    }
    await win.askToRun('git push -f');
    await phone.receives(/^Wants to run a risky command: git push -f\n./);
    const answer = ({ type, selectorPath }, commandId) =>
      relay.api(token, 'POST', '/api/answer', { commandId, type, selectorPath });
    const changing = await win.askToRun('make');
    const { actions } = await phone.receives(/: make$/);
    await win.updateCard(changing, { command: 'make clean' });
    assert.equal((await answer(actions[0], 'one')).code, 'stale');

    await win.askToRun('npm test');
    const [skip] = (await phone.receives(/: npm test$/)).actions;
    assert.equal(
      (await relay.api('wrong', 'POST', '/api/answer', { commandId: 'two', ...skip })).status,
      401,
    );
    for (let tries = 0; tries < 2; tries++) assert.equal((await answer(skip, 'three')).ok, true);
    assert.deepEqual(await clicksIn(win), [['skip', 'npm test']]);
  });

  it('tells of a failure and of Cursor lost at work, and repeats nothing after a restart', async (test) => {
    const { win, relay, tap, phone, openWindow } = await pushedScene(test, {
      tapped: true,
      env: { PUSH_COMMANDS: 'false' },
    });
    await win.addHuman('Go');
    await win.addBanner('The model is overloaded.', { role: true });
    await phone.receives(/Stopped with an error/);
    const blog = await openWindow({ project: 'blog', chat: { title: 'Fix feed' } });
    await blog.setBusy(true);
    await blog.askToRun('export TOKEN=1');
    assert.equal((await phone.receives(/^Wants to run a command$/)).actions, undefined);

    await relay.stop();
    await relay.start();
    await until(async () => JSON.parse((await relay.cli('status', '--json')).stdout).inbox === 2);
    tap.setUp(false);
    const lost = await phone.receives(/Lost Cursor while it was working/);
    assert.equal(lost.title, 'blog / Fix feed');
    tap.setUp(true);
    await phone.receives(({ id, kind }) => kind === 'withdrawal' && id === lost.id);
    assert.deepEqual(kindsOf(phone), ['failed', 'needs_you', 'lost_cursor', 'withdrawal']);
  });

  it('tries again after 429 and 5xx, drops a dead subscription, and reports a refusal', async (test) => {
    const { relay, addPhone } = await loneScene(test);
    const [busy, dead, refusing, fine] = [
      await addPhone(),
      await addPhone(),
      await addPhone(),
      await addPhone(),
    ];
    busy.refusals.push([429, { 'Retry-After': '3' }], [503]);
    dead.refusals.push([410]);
    refusing.refusals.push([307, { Location: fine.endpoint }]);
    await relay.cli('alerts', 'test');
    await busy.receives(isTest);
    assert.deepEqual(
      [busy, dead, refusing, fine].map(({ attempts }) => attempts.map(({ status }) => status)),
      [[429, 503, 201], [410], [307], [201]],
    );
    assert.ok(busy.attempts[1].at - busy.attempts[0].at >= 3000, 'Retry-After was not kept');
    assert.equal((await relay.api(dead.token, 'GET', '/api/alerts')).push.endpoint, '');
    await relay.check('push', /127.0.0.1 answered 307/);
    assert.ok(!relay.output.includes(new URL(refusing.endpoint).pathname), 'An endpoint was logged');
  });

  it('ends the pushes of a revoked device, also one that waits to be tried again', async (test) => {
    const { relay, addPhone } = await loneScene(test);
    const [revoked, kept] = [await addPhone(), await addPhone()];
    revoked.refusals.push([429, { 'Retry-After': '4' }]);
    kept.refusals.push([429, { 'Retry-After': '5' }]);
    await relay.cli('alerts', 'test');
    await until(() => revoked.attempts.length === 1);
    await relay.cli('devices', 'revoke', revoked.deviceId);
    await kept.receives(isTest);
    await relay.stop();
    await relay.start();
    await relay.cli('alerts', 'test');
    await until(() => kept.messages.length === 2);
    assert.equal(revoked.attempts.length, 1);
  });

  it('takes only sound keys at a known service, and sends nothing to one that it cannot trust', async (test) => {
    const { relay, service, addPhone } = await loneScene(test, { EXTRA_CA_CERTS: '' });
    const phone = await addPhone();
    const good = phone.toJSON();
    const offCurve = Buffer.alloc(65, 4).toString('base64url');
    for (const [change, words] of [
      [{ endpoint: good.endpoint.replace('https', 'http') }, /must be an HTTPS address/],
      [{ endpoint: 'https://unknown.invalid/send' }, /unknown.invalid is not a push service.*PUSH_SERVICES/],
      [{ keys: { ...good.keys, p256dh: offCurve } }, /keys are not valid/],
      [{ keys: { ...good.keys, auth: 'c2hvcnQ' } }, /keys are not valid/],
    ]) {
      const { status, error } = await relay.api(phone.token, 'POST', '/api/push', { ...good, ...change });
      assert.equal(status, 400);
      assert.match(error, words);
    }
    await relay.cli('alerts', 'test');
    await relay.check('push', /does not trust.*EXTRA_CA_CERTS/);
    assert.deepEqual(
      [...service.subscriptions.values()].flatMap(({ attempts }) => attempts),
      [],
    );
  });
});
