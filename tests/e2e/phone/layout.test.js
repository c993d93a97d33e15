// Every view and state: accessible, and no wider than the narrowest phone.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import axe from 'axe-core';
import { PHONE, usePhones } from '../support/phone.js';
import { openDay, tour } from '../support/phone-tour.js';

async function findViolations() {
  const { violations } = await window.axe.run({ preload: false, resultTypes: ['violations'] });
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 200)}`));
}

/** Code, tables and the two bars scroll by design; nothing else may scroll, or be cut off, at the side. */
function findOverflow() {
  const holders = document.querySelectorAll(
    'html, body, header, footer, .scroller, .dock-scroller, .card, .sheet-body',
  );
  return [...holders]
    .filter((node) => node.scrollWidth > node.clientWidth && !node.querySelector(':scope > .code'))
    .map((node) => `too wide: ${node.cloneNode().outerHTML}`);
}

describe('the phone page at 320 px', () => {
  const { pairedPhone } = usePhones();

  it('has no axe violation and no sideways scroll in any view or state', async (test) => {
    const device = { ...PHONE, viewport: { width: 320, height: 568 }, reducedMotion: 'reduce' };
    const day = await openDay(test, pairedPhone, device);
    const { page, phone } = day;
    await page.evaluate(axe.source);
    const problems = [];
    await tour(day, async (name) => {
      await phone.drawn();
      for (const find of [findViolations, findOverflow])
        problems.push(...(await page.evaluate(find)).map((problem) => `${name}: ${problem}`));
    });
    assert.deepEqual(problems, []);
  });
});
