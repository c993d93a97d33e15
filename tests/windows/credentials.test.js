// Secrets, against Wine's Credential Manager.
import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { it } from 'node:test';
import { newLoneRelay } from '../e2e/support/lone-relay.js';
import { APP, runProgram, tool } from '../e2e/support/system.js';

it('keeps secrets out of its files, until the uninstaller asks', async (test) => {
  const relay = await newLoneRelay(test);
  mkdirSync(relay.dataDir);
  const index = join(relay.dataDir, 'secrets.json');
  const probe = async (...words) =>
    (await runProgram(tool('secrets_probe'), [relay.dataDir, ...words])).stdout.trim();

  assert.equal(await probe('read', 'token'), 'unset');
  // QtKeychain puts a secret of 512 bytes or more in a credential's attributes, which Wine drops.
  for (const secret of ['hunter2 é'.repeat(51), 'hunter2 é']) {
    assert.equal(await probe('write', 'token', secret), 'ok');
    assert.equal(await probe('read', 'token'), secret);
  }
  const listed = readFileSync(index, 'utf8');
  assert.doesNotMatch(listed, /hunter2/);

  const forgotten = await runProgram(APP, ['--installer-task', 'forget-secrets'], { env: relay.env });
  assert.equal(forgotten.status, 0);
  assert.equal(await probe('read', 'token'), 'unset');
  // With the old list back, Credential Manager itself is asked.
  writeFileSync(index, listed);
  assert.equal(await probe('read', 'token'), 'keychain_locked');
});
