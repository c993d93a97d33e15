import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { chmodSync, copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { promisify } from 'node:util';
import { newLoneRelay, startLoneRelay } from '../support/lone-relay.js';
import { runCli } from '../support/relay.js';
import { CLI, isWindows, nativePath, NEEDS_MODES } from '../support/system.js';

const NOBODY = 65534;

const serve = (relay, env) => runCli(['serve'], { env: { ...relay.env, ...env }, cwd: relay.folder });

/** One sentence, which holds each of `facts` and ends with the fix. */
function assertExplained({ status, stdout, stderr }, facts, fix) {
  assert.deepEqual([status, stdout], [1, ''], stderr);
  assert.match(stderr, /^[^\n]+; [^\n]+\.\n$/);
  assert.doesNotMatch(stderr, /\. [A-Z]/);
  for (const fact of facts) assert.ok(stderr.includes(fact), `No "${fact}" in: ${stderr}`);
  assert.match(stderr.slice(stderr.indexOf('; ')), fix);
}

describe('a relay that cannot start', () => {
  it('names the instance that has its DATA_DIR, and leaves that one alone', async (test) => {
    const first = await startLoneRelay(test);
    const second = await serve(first, { SERVER_PORT: '0' });
    assertExplained(second, ['DATA_DIR', 'in use', `process ${await first.ownPid()}`], /stop that one/);
    await first.pair();
  });

  it('names a port that is in use', async (test) => {
    const { SERVER_PORT } = (await startLoneRelay(test)).env;
    const second = await serve(await newLoneRelay(test), { SERVER_PORT });
    assertExplained(second, [`SERVER_PORT ${SERVER_PORT}`, 'in use'], /free port/);
  });

  it('names a DATA_DIR that is a file, or under one', async (test) => {
    const relay = await newLoneRelay(test);
    writeFileSync(relay.dataDir, '');
    assertExplained(
      await serve(relay),
      [`DATA_DIR ${nativePath(relay.dataDir)}`, 'not a folder'],
      /set DATA_DIR/,
    );
    const DATA_DIR = join(relay.dataDir, 'below');
    assertExplained(
      await serve(relay, { DATA_DIR }),
      [nativePath(DATA_DIR), 'cannot be created'],
      /set DATA_DIR/,
    );
  });

  it('names a DATA_DIR that it may not write to', NEEDS_MODES, async (test) => {
    const relay = await newLoneRelay(test);
    mkdirSync(relay.dataDir, { mode: 0o555 });
    // Root may write anywhere, so it runs a copy that anyone can reach as somebody else.
    const copy = join(relay.folder, 'cli');
    copyFileSync(CLI, copy);
    for (const path of [relay.folder, copy]) chmodSync(path, 0o755);
    const { code, stdout, stderr } = await promisify(execFile)(copy, ['serve'], {
      env: { ...relay.env, LANG: 'C.UTF-8', LD_LIBRARY_PATH: process.env.LD_LIBRARY_PATH },
      cwd: relay.folder,
      timeout: 20_000,
      ...(process.getuid() === 0 && { uid: NOBODY, gid: NOBODY }),
    }).catch((error) => error);
    const facts = [`DATA_DIR ${relay.dataDir}`, 'not writable'];
    assertExplained({ status: code, stdout, stderr }, facts, /set DATA_DIR/);
  });

  it('names a damaged database, and does not write over it', async (test) => {
    const relay = await startLoneRelay(test);
    await relay.pair();
    await relay.stop();
    const path = join(relay.dataDir, 'state.sqlite');
    const sound = readFileSync(path);
    for (const damaged of [Buffer.alloc(8192, 'junk'), sound.subarray(0, sound.length / 2)]) {
      writeFileSync(path, damaged);
      assertExplained(await serve(relay), [nativePath(path), 'DATA_DIR', 'damaged'], /move the file away/);
      assert.ok(readFileSync(path).equals(damaged));
    }
  });

  it('names a bad value, where it came from, and what would do', async (test) => {
    const relay = await newLoneRelay(test);
    for (const [name, value, fix] of [
      ['SERVER_PORT', 'eighty', /1 to 65535/],
      ['SERVER_PORT', '65536', /1 to 65535/],
      ['CDP_URL', relay.env.CDP_URL.replace('http', 'ws'), /such as http:/],
      ['PUBLIC_URL', 'https://relay.test/under/a/path', /no path/],
      ['POLL_INTERVAL_MS', '0', /whole number/],
      ['DEBOUNCE_MS', '-1', /whole number/],
      ['LOG_LEVEL', 'loud', /debug, info/],
      ['SELECTORS_PATH', 'missing.json', /existing JSON file/],
    ]) {
      assertExplained(await serve(relay, { [name]: value }), [name, `"${value}"`, 'the environment'], fix);
    }
    writeFileSync(join(relay.folder, '.env'), '# Mine\nDEBOUNCE_MS=soon\n');
    assertExplained(await serve(relay), ['DEBOUNCE_MS', '"soon"', 'line 2', '.env'], /whole number/);
  });

  it('names what is wrong in a selectors file', async (test) => {
    const relay = await newLoneRelay(test);
    const SELECTORS_PATH = join(relay.folder, 'mine.json');
    for (const [content, cause, fix] of [
      ['{\n"chat.root": [".a",]\n', 'on line', /correct its JSON/],
      ['[]', 'not an object', /correct its JSON/],
      ['{"chat.rot": ".a"}', '"chat.rot"', /use a name from/],
      ['{"chat.root": [1]}', '"chat.root"', /list of strings/],
    ]) {
      writeFileSync(SELECTORS_PATH, content);
      assertExplained(
        await serve(relay, { SELECTORS_PATH }),
        [`SELECTORS_PATH ${nativePath(SELECTORS_PATH)}`, cause],
        fix,
      );
    }
  });
});

describe('settings files', () => {
  it('ranks the environment over a UTF-16 .env, and that over settings.env', async (test) => {
    const relay = await newLoneRelay(test);
    const hostOnceStarted = async (env) => {
      await relay.start({ SERVER_PORT: '0', ...env });
      await relay.stop();
      return new URL(relay.pairingUrl).host;
    };
    mkdirSync(relay.dataDir);
    writeFileSync(join(relay.dataDir, 'settings.env'), 'PUBLIC_URL=https://stored.test\n');
    assert.equal(await hostOnceStarted(), 'stored.test');
    const dotEnv = '\ufeffPUBLIC_URL="https://dotenv.test"\r\n# From PowerShell\r\nLOG_LEVEL=warn\r\n';
    writeFileSync(join(relay.folder, '.env'), dotEnv, 'utf16le');
    assert.equal(await hostOnceStarted(), 'dotenv.test');
    assert.equal(await hostOnceStarted({ PUBLIC_URL: 'https://environment.test' }), 'environment.test');
  });

  it('lets no command but serve read .env', async (test) => {
    const relay = await startLoneRelay(test);
    const { deviceId } = await relay.pair();
    const cwd = relay.folder;
    writeFileSync(join(cwd, '.env'), `DATA_DIR=${relay.dataDir}\n`);
    // The default DATA_DIR is then an empty folder of ours.
    const env = { HOME: cwd, XDG_DATA_HOME: join(cwd, 'default') };
    for (const args of [['pair'], ['status'], ['devices'], ['devices', 'revoke', deviceId]]) {
      const result = await runCli(args, { env, cwd });
      assertExplained(
        result,
        ['not running', nativePath(isWindows ? join(cwd, 'AppData/Local') : env.XDG_DATA_HOME)],
        /in the environment/,
      );
    }
    writeFileSync(join(cwd, '.env'), 'SERVER_PORT=eighty\n"');
    assert.equal((await runCli(['status'], { env: { DATA_DIR: relay.dataDir }, cwd })).status, 0);
  });
});
