// Patrol's fallback: real Tesseract, and real input on an X server.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { openOcrScene } from '../support/ocr-scene.js';
import { notUnderWine } from '../support/system.js';
import { until } from '../support/until.js';

describe('patrol by OCR', notUnderWine("Wine's programs cannot see the simulator's window"), () => {
  for (const look of [
    { theme: 'dark', scale: 1 },
    { theme: 'light', scale: 1, generation: 'G2' },
    { theme: 'dark', scale: 1.5, generation: 'G2' },
    { theme: 'light', scale: 1.5, tabs: 'sidebar' },
  ]) {
    it(`delivers a nudge to the right role with ${JSON.stringify(look)}`, async (test) => {
      const { win, closePort, task, when } = await openOcrScene(test, look);
      await closePort();
      task(1, 'PM-to-QA');
      const team = await when(({ trace }) => ['nudged', 'unconfirmed', 'failed'].includes(trace[0].stage));
      assert.match(`${team.trace[0].stage} ${team.trace[0].detail}`, /^nudged QA, by OCR/);
      assert.deepEqual(
        team.lastSight.roles.map(({ title }) => title),
        ['01-PM', '02-DEV', '03-QA', '04-OPS'],
      );
      assert.deepEqual(await win.prompts(), [
        {
          chatId: 'qa',
          queued: false,
          text: 'Patrol: you are QA. New for you: docs/agents/tasks/TASK-20260131-001-PM-to-QA.md. Read and act on it.',
        },
      ]);
      assert.deepEqual([team.isDegraded, await win.strayInput()], [true, '']);
      await until(async () => (await win.activeChat()) === 'pm');
    });
  }
});
