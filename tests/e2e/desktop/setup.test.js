// First run with a Cursor that has a debugging port, and each way in which that can be out of reach.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { launchCursor } from '../../fakes/cursor/index.js';
import { occupyPort } from '../support/ports.js';
import { flagsFor, SHORTCUT, useSetup } from '../support/setup-scene.js';
import { until } from '../support/until.js';
import { NEEDS_LINUX_CURSOR } from '../support/system.js';

const STEPS = ['Cursor found', 'Cursor running', 'Connected to Cursor', 'Chat readable', 'Phone paired'];

describe('set-up', NEEDS_LINUX_CURSOR, () => {
  let cursor;
  const { desk, prepare, ticked } = useSetup(() => cursor.port);
  before(async () => {
    cursor = await launchCursor();
    await (await cursor.openWindow()).addHuman('Hello');
  });
  after(() => cursor.close());

  it('ticks itself from nothing to a paired phone, and keeps its quiet port', async (test) => {
    const { app, program, port } = await prepare(test, { ELECTRON_RUN_AS_NODE: '1' });
    await app.start();
    await desk.expectWindows('Set-up');
    await desk.find('Cursor is not running, and its program was not found.');
    for (const step of STEPS) await ticked(step, false);

    program.install();
    await ticked('Cursor found');
    await desk.find('Cursor is not running.');
    assert.equal((await app.doctor()).cursor.reason, 'Cursor is not running.');
    program.hold('port', true);
    await desk.click('Start Cursor');
    await program.expectEvents('started');
    assert.deepEqual(program.record()[0].flags, flagsFor(port));
    await desk.find(/^Cursor is starting/);
    program.hold('port', false);
    await ticked('Debugging port open');
    await ticked('Chat readable');

    await desk.click('Pair a phone');
    const url = new URL(await desk.scanQrCode());
    const code = url.hash.replace('#pair=', '');
    assert.match(url.port, /^23\d\d\d$/);
    await desk.find(code);
    await desk.find(url.origin);
    await desk.find('Plain HTTP is for networks that you trust.');
    const body = JSON.stringify({ code, name: 'Pixel' });
    assert.equal((await fetch(new URL('/api/pair', url), { method: 'POST', body })).status, 200);
    await desk.find('Pixel is paired');
    await desk.click('Done');
    await desk.find('You are all set');
    assert.equal((await app.cli('doctor')).status, 0, 'The debugger needs no hooks');

    await app.stop();
    await app.start();
    assert.equal(app.url, url.origin);
    await desk.expectWindows('CursorRemote');
    assert.deepEqual(program.events(), ['started'], 'Cursor outlives us');
  });

  it('starts Cursor for the menu entry and stays in the tray, or else says why not', async (test) => {
    const { app, program, port } = await prepare(test);
    await app.start(['--start-cursor']);
    await desk.find('Cursor is not running, and its program was not found.', { window: 'Set-up' });
    await app.stop();

    program.install();
    await app.start(['--start-cursor']);
    await program.expectEvents('started');
    assert.deepEqual(program.record()[0].flags, flagsFor(port));
    await until(async () => (await app.status()).connected);
    await desk.expectWindows();
  });

  it('restarts a Cursor that lacks the port only with consent, and never kills it', async (test) => {
    const { app, program, port } = await prepare(test);
    program.install();
    desk.launch(program.path, []);
    await program.expectEvents('started');
    await app.start();
    await desk.find('Cursor is running without its debugging port.', { window: 'Set-up' });
    await desk.click('Restart Cursor');
    await desk.find('Cancel', { isFocused: true });
    await desk.press('Return');
    await desk.findNo('Cancel');
    assert.deepEqual(program.events(), ['started']);

    program.hold('close', true);
    await desk.click('Restart Cursor');
    await desk.click('Yes, go ahead');
    await desk.find('Waiting for Cursor to close.');
    await program.expectEvents('started', 'asked');

    // Asked again, Cursor would die with its files unsaved.
    await app.stop();
    await app.start();
    await desk.click('Restart Cursor');
    await desk.click('Yes, go ahead');
    await desk.find(/^Cursor cannot be asked to close/);
    program.hold('close', false);
    await program.expectEvents('started', 'asked', 'closed', 'started');
    assert.deepEqual(program.record().at(-1).flags, flagsFor(port));
    await ticked('Debugging port open');
  });

  it('adds a shortcut that works, and says when an update has dropped the flag', async (test) => {
    const { app, program, port } = await prepare(test);
    program.install();
    await app.start();
    await desk.click('Add the shortcut');
    const shortcut = join(app.folder, SHORTCUT);
    await until(() => existsSync(shortcut));
    assert.equal(await desk.run('desktop-file-validate', shortcut), '');
    desk.launch('gio', ['launch', shortcut]);
    await ticked('Debugging port open');
    assert.deepEqual(program.record()[0].flags, flagsFor(port));
    await desk.closeWindow('Set-up');

    program.killAll();
    await until(async () => !(await app.status()).connected);
    desk.launch(program.path, []);
    await desk.clickNotification(/^Cursor has started again without its debugging port/);
    await desk.find('Restart Cursor', { window: 'Set-up' });
    assert.deepEqual(program.events(), ['started', 'started']);
  });

  it('tells another program on the port from Cursor, and moves to a free port', async (test) => {
    const browser = (path) => JSON.stringify(path === '/json' ? [] : { 'User-Agent': 'Chrome/142.0' });
    let answer = () => '<h1>A dev server</h1>';
    const other = await occupyPort((path) => answer(path));
    test.after(other.close);
    const { app, program } = await prepare(test);
    program.install();
    app.store({ CDP_URL: `http://127.0.0.1:${other.port}` });
    await app.start();
    await desk.find(/^Another program answers at/);

    answer = (path) => JSON.stringify(path === '/json' ? [] : { 'User-Agent': 'Cursor/3.17.21' });
    await desk.find(/^No Cursor window is open/);
    answer = browser;
    await desk.click('Use another port');
    await desk.click('Start Cursor');
    await ticked('Debugging port open');
    const chosen = /CDP_URL=.*:(\d+)/.exec(readFileSync(app.settingsFile, 'utf8'))[1];
    assert.deepEqual(program.record()[0].flags, flagsFor(chosen));
  });
});
