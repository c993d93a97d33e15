// The script with which the release workflow tries the installer on a real Windows.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { fileURLToPath } from 'node:url';
import { runProgram, tool } from '../e2e/support/system.js';

const SCRIPT = fileURLToPath(new URL('../../installer/msvc/try-installer.ps1', import.meta.url));

it('passes the installer', async () => {
  const args = [
    'pwsh.exe',
    '-NoProfile',
    '-ExecutionPolicy',
    'Bypass',
    '-File',
    SCRIPT,
    process.env.INSTALLER,
  ];
  const { status, stdout, stderr } = await runProgram(tool('run_hidden'), args, { timeout: 300_000 });
  assert.equal(status, 0, stdout + stderr);
  assert.match(stdout, /was upgraded and removed/);
});
