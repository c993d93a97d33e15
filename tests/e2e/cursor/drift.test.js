import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { DriftTrials } from '../support/drift-trial.js';

// The benchmark's first variants: every window, and every kind of change twice or more.
const SEEDS = Array.from({ length: 12 }, (_, index) => index + 1);

describe('drift', () => {
  const trials = new DriftTrials({ timeoutMs: 10_000 });
  before(() => trials.start());
  after(() => trials.close());

  for (const seed of SEEDS) {
    it(`seed ${seed}: reads the chat, offers the approval and presses the right buttons`, async () => {
      const { description, seen, read, ...verdict } = await trials.run({ seed });
      const found = { read: Boolean(read), ...verdict };
      assert.deepEqual(
        found,
        { read: true, offered: true, falseIdle: null, wrongClicks: [] },
        [description, JSON.stringify(found), ...seen].join('\n'),
      );
    });
  }
});
