// node tests/pictures/phone.js            retakes the two pictures in docs/pictures
// node tests/pictures/phone.js FOLDER     instead saves every view and state there, at three widths
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { setTimeout as delay } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { DESKTOP, PHONE, usePhones } from '../e2e/support/phone.js';
import { openDay, tour } from '../e2e/support/phone-tour.js';

const DOCS = fileURLToPath(new URL('../../docs/pictures', import.meta.url));
const SIZES = [{ width: 320, height: 568 }, DESKTOP.viewport, PHONE.viewport];
const ARMING_MS = 700;
const [folder] = process.argv.slice(2);

async function shoot(phone, path) {
  await phone.drawn();
  // Buttons that have just moved are dimmed for a moment.
  await delay(ARMING_MS);
  await phone.page.screenshot({ path, animations: 'disabled' });
}

describe('pictures of the phone page', () => {
  const { pairedPhone } = usePhones();

  it('are taken', async (test) => {
    const day = await openDay(test, pairedPhone, { ...PHONE, deviceScaleFactor: folder ? 1 : 2 });
    const { phone, page } = day;
    if (folder) {
      await tour(day, async (name) => {
        for (const size of SIZES) {
          await page.setViewportSize(size);
          await shoot(phone, join(folder, `${size.width}-${name}.png`));
        }
      });
      return;
    }
    await shoot(phone, join(DOCS, 'phone-chat.png'));
    await phone.follow('Inbox');
    await phone.shows('.row-line', /every link works/);
    await shoot(phone, join(DOCS, 'phone-inbox.png'));
    const shrink = ['-strip', '+dither', '-colors', '255', '-depth', '8'];
    execFileSync('mogrify', [...shrink, 'phone-chat.png', 'phone-inbox.png'], { cwd: DOCS });
  });
});
