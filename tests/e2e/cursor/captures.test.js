// Each captures/NAME.json must read as NAME.expected.json says. docs/cursor-updates.md tells how to add one.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { fileURLToPath } from 'node:url';
import { launchCursor } from '../../fakes/cursor/index.js';
import { openCapture, readCapture } from '../../fakes/cursor/replay.js';
import { assertReadsAs } from '../support/capture-reading.js';

const FOLDER = fileURLToPath(new URL('captures', import.meta.url));
const NAMES = readdirSync(FOLDER).flatMap((file) => /^(.+)(?<!\.expected)\.json$/.exec(file)?.[1] ?? []);

describe('captures', () => {
  let cursor;
  before(async () => (cursor = await launchCursor()));
  after(() => cursor.close());

  for (const name of NAMES) {
    it(name, async (test) => {
      const path = join(FOLDER, `${name}.json`);
      const {
        window: index = 0,
        messages,
        health,
        inbox,
      } = JSON.parse(readFileSync(join(FOLDER, `${name}.expected.json`), 'utf8'));
      assert.ok((await readCapture(path))[index], `The capture has no window ${index}.`);
      const win = await openCapture(cursor, path, { index });
      test.after(() => win.close());

      await assertReadsAs(cursor, { messages, health, inbox });
      assert.deepEqual(await win.clicks(), []);
    });
  }
});
