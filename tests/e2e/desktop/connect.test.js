// Set-up with a Cursor that refuses the debugging flag, or comes to.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, it } from 'node:test';
import { hookPayload } from '../support/hook.js';
import { flagsFor, SHORTCUT, useSetup } from '../support/setup-scene.js';
import { until } from '../support/until.js';
import { makeWsl } from '../support/wsl.js';
import { NEEDS_LINUX_CURSOR } from '../support/system.js';

const NEW = '3.32.4';
const REFUSED = 'Cursor refuses a debugging port, so it was started without one.';
const NOT_CALLED = 'Our hooks are installed. Cursor has not called them yet.';

describe('set-up without the debugger', NEEDS_LINUX_CURSOR, () => {
  const { desk, prepare, ticked } = useSetup();

  async function assertNoWordOfThePort(app) {
    const shown = (await desk.read()).map(({ name }) => name).join('\n');
    assert.doesNotMatch(shown + (await app.cli('doctor')).stdout, /debug|Restart Cursor/i);
  }

  it('starts Cursor plainly, and connects to it with one button', async (test) => {
    const { app, program } = await prepare(test);
    program.install({ version: NEW });
    await app.start();
    await desk.find('Start Cursor');
    await assertNoWordOfThePort(app);
    await desk.click('Start Cursor');
    await ticked('Cursor running');
    assert.deepEqual(program.record()[0].flags, []);
    await desk.find(/not SSH windows/);
    await assertNoWordOfThePort(app);
    assert.equal((await app.cli('doctor')).status, 1);

    await desk.click('Connect to Cursor');
    await desk.find(NOT_CALLED);
    await ticked('Connected to Cursor', false);
    const hooksFile = join(app.folder, '.cursor/hooks.json');
    const installed = readFileSync(hooksFile, 'utf8');
    writeFileSync(hooksFile, installed.replaceAll('/cursor-remote-cli', '/old/cursor-remote-cli'));
    await desk.find(/name a program that has moved/);
    await desk.click('Connect to Cursor');
    await desk.find(NOT_CALLED);
    assert.equal(readFileSync(hooksFile, 'utf8'), installed);

    assert.equal(await app.launchAgain(['--installer-task', 'remove-hooks']), 0);
    assert.ok(!existsSync(dirname(hooksFile)));
    assert.deepEqual(program.events(), ['started']);
  });

  it('is complete once a real call has arrived', async (test) => {
    const { app, program } = await prepare(test);
    program.install({ version: NEW });
    desk.launch(program.path, []);
    await app.start();
    await desk.click('Connect to Cursor');
    await desk.find(NOT_CALLED);
    const { hooks } = JSON.parse(readFileSync(join(app.folder, '.cursor/hooks.json'), 'utf8'));
    const input = JSON.stringify(hookPayload('beforeSubmitPrompt', { prompt: 'Hello', cursor_version: NEW }));
    execFileSync('sh', ['-c', hooks.beforeSubmitPrompt[0].command], { input, env: app.env });
    await ticked('Connected to Cursor');
    await app.pair();
    await desk.find('You are all set');
    await assertNoWordOfThePort(app);
    assert.equal((await app.cli('doctor')).status, 0);
  });

  it('offers to connect a WSL distribution that Cursor uses, and wakes none', async (test) => {
    const { app } = await prepare(test);
    const wsl = makeWsl(app.folder);
    mkdirSync(join(wsl.home, '.cursor-server'));
    wsl.stop();
    await app.start([], wsl.env);
    await desk.find('Connect to Cursor');
    await app.stop();
    assert.ok(!wsl.isRunning());

    wsl.start();
    await app.start([], wsl.env);
    await desk.click('Connect Ubuntu');
    await until(async () => (await app.doctor())['hooks in Ubuntu'].state === 'works');
    assert.match(readFileSync(wsl.hooksFile, 'utf8'), /hook --user --wsl Ubuntu/);
  });

  it('starts Cursor plainly when the flag is refused all the same, and remembers that', async (test) => {
    const { app, program, port } = await prepare(test);
    program.install({ version: NEW, hidesVersion: true });
    await app.start();
    await desk.click('Start Cursor');
    await program.expectEvents('refused', 'started');
    await desk.find(REFUSED, { window: 'Set-up' });
    await ticked('Cursor running');
    await desk.findNo('Restart Cursor');

    program.killAll();
    await app.stop();
    await app.start(['--start-cursor']);
    await program.expectEvents('refused', 'started', 'started');

    // Another program in its place is tried afresh.
    program.killAll();
    await app.stop();
    program.install({ hidesVersion: true });
    await app.start(['--start-cursor']);
    await program.expectEvents('refused', 'started', 'started', 'started');
    assert.deepEqual(program.record().at(-1).flags, flagsFor(port));
  });

  it('does the same for a shortcut, whether or not the app is running', async (test) => {
    const { app, program } = await prepare(test);
    program.install({ version: NEW, hidesVersion: true });
    await app.start(['--start-cursor']);
    await program.expectEvents('refused', 'started');
    await desk.clickNotification(/^Cursor (refuses a debugging port|is running, but)/);
    await desk.find(REFUSED, { window: 'Set-up' });

    program.killAll();
    program.install({ version: NEW, hidesVersion: true });
    assert.equal(await app.launchAgain(['--start-cursor']), 0);
    await program.expectEvents('refused', 'started', 'refused', 'started');
  });

  it("does the same through a script that hides Cursor's exit code", async (test) => {
    const { app, program } = await prepare(test);
    program.install({ version: NEW, hidesVersion: true });
    const script = join(app.folder, 'start');
    writeFileSync(script, '#!/bin/sh\n"$REAL" "$@" &\n', { mode: 0o755 });
    await app.start(['--start-cursor'], { CURSOR_PATH: script, REAL: program.path });
    await program.expectEvents('refused', 'started');
  });

  it('does not close a Cursor that was updated after the offer', async (test) => {
    const { app, program } = await prepare(test);
    program.install();
    desk.launch(program.path, []);
    await program.expectEvents('started');
    await app.start();
    await desk.click('Restart Cursor');
    program.update(NEW);
    await desk.click('Yes, go ahead');
    await desk.find('It was left running. Our hooks need no port.');
    assert.deepEqual(program.events(), ['started']);
  });

  it('brings back a Cursor that updates itself on quitting', async (test) => {
    const { app, program } = await prepare(test);
    program.install();
    program.updateOnQuit(NEW);
    desk.launch(program.path, []);
    await program.expectEvents('started');
    await app.start();
    await desk.click('Restart Cursor');
    await desk.click('Yes, go ahead');
    await program.expectEvents('started', 'asked', 'closed', 'started');
    await desk.find(REFUSED, { window: 'Set-up' });
  });

  it('takes the flag out of a shortcut that an earlier version wrote', async (test) => {
    const { app, program } = await prepare(test);
    program.install({ version: NEW });
    const shortcut = join(app.folder, SHORTCUT);
    mkdirSync(dirname(shortcut), { recursive: true });
    writeFileSync(shortcut, '[Desktop Entry]\nExec="cursor" "--remote-debugging-port=9222"\n');
    await app.start(['--background']);
    await until(() => readFileSync(shortcut, 'utf8').includes('--start-cursor'));
    desk.launch('gio', ['launch', shortcut]);
    await program.expectEvents('started');
  });
});
