// The shell in which Cursor runs a hook's command: sh, or on Windows PowerShell.
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { hostPath, isWindows, nativePath, spawnProgram, tool } from '../../../e2e/support/system.js';

const WORD = /'((?:[^']|'')*)'|"([^"$`]*)"|([\w./:\\-]+)/g;

/** The words of a PowerShell command that only calls a program. Anything else is refused. */
export function powerShellWords(command) {
  const call = command.replace(/^& /, '');
  if (/[^ ]/.test(call.replace(WORD, ''))) throw new Error(`This is more than a call: ${command}`);
  return [...call.matchAll(WORD)].map(
    ([, single, double, bare]) => single?.replaceAll("''", "'") ?? double ?? bare,
  );
}

function spawnPowerShell(command, input, options) {
  const file = join(tmpdir(), `cursor-hook-payload-${randomUUID()}.json`);
  writeFileSync(file, input.slice(1));
  const script =
    '$OutputEncoding = [Text.Encoding]::UTF8; ' +
    `Get-Content -Raw '${nativePath(file)}' | ${/^["']/.test(command) ? '& ' : ''}${command}`;
  const flags = ['-NoProfile', '-NonInteractive', '-ExecutionPolicy', 'Bypass', '-Command'];
  return spawnProgram(tool('run_hidden'), ['pwsh.exe', ...flags, script], options).on('exit', () =>
    rmSync(file),
  );
}

function spawnDirectly(command, options) {
  if (!isWindows) return spawn('/bin/sh', ['-c', command], options);
  const [program, ...args] = powerShellWords(command);
  return spawnProgram(hostPath(program), args, options);
}

/** PowerShell takes a second of CPU for each call, so it is started only for the tests that ask. */
export function spawnHook(command, input, options, startsPowerShell) {
  if (isWindows && startsPowerShell) return spawnPowerShell(command, input, options);
  const child = spawnDirectly(command, options);
  child.stdin.on('error', () => {}).end(input);
  return child;
}
