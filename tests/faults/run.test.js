// FAULT_SEED and FAULT_ACTIONS choose another run than CI's short one.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { ClickLedger } from './click-ledger.js';
import { runFaults } from './fault-run.js';
import { RestlessCursor } from './restless-cursor.js';

const seed = Number(process.env.FAULT_SEED ?? 1);
const actions = Number(process.env.FAULT_ACTIONS ?? 600);

it('would notice each kind of fault', () => {
  const click = (command, succeeded) => ({ control: 'run', command, chatId: 'chat', succeeded });
  const prompt = (text) => ({ text, chatId: 'chat' });
  const faults = Object.assign(new ClickLedger(), {
    taps: [click('once'), click('claimed', true)],
    clicks: [click('once'), click('once'), click('never tapped')],
    written: [prompt('once'), prompt('lost')],
    prompts: [prompt('once'), prompt('once'), prompt('never written')],
    strays: [{ text: 'x' }],
  }).faults();
  for (const [kind, cases] of Object.entries(faults)) assert.equal(cases.length, 1, kind);
});

it(`seed ${seed}: ${actions} actions amid faults click nothing wrong and lose no words`, async (test) => {
  const { faults, totals } = await runFaults(RestlessCursor, { seed, actions });
  test.diagnostic(JSON.stringify(totals));
  assert.deepEqual(faults, {});
  for (const part of ['clicks', 'promptsArrived', 'telegramTaps', 'killCursor'])
    assert.ok(totals[part] > 0, `The run had no ${part}`);
});
