// FAULT_SEED and FAULT_ACTIONS choose another run than CI's short one.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { runFaults } from './fault-run.js';
import { RestlessAgents } from './restless-agents.js';

const seed = Number(process.env.FAULT_SEED ?? 1);
const actions = Number(process.env.FAULT_ACTIONS ?? 700);

it(`seed ${seed}: ${actions} actions through hooks run nothing unasked and lose no words`, async (test) => {
  const { faults, totals } = await runFaults(RestlessAgents, { seed, actions });
  test.diagnostic(JSON.stringify(totals));
  assert.deepEqual(faults, {});
  for (const part of ['answeredByTap', 'promptsArrived', 'telegramTaps', 'killCursor'])
    assert.ok(totals[part] > 0, `The run had no ${part}`);
});
