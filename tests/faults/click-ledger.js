// Holds what the users did against the clicks and keys that Cursor's pages have had.
import { countBy, Ledger, tapKey } from './ledger.js';

export class ClickLedger extends Ledger {
  clicks = [];
  prompts = [];
  strays = [];

  watch(win) {
    win.on('click', (click) => this.clicks.push(click));
    win.on('prompt', (prompt) => this.prompts.push(prompt));
    win.on('stray', (stray) => this.strays.push(stray));
  }

  faults() {
    const [tapped, clicked] = [countBy(this.taps, tapKey), countBy(this.clicks, tapKey)];
    return {
      wrongClicks: [...clicked.keys()].filter((key) => !tapped.has(key)),
      repeatedClicks: [...clicked.keys()].filter((key) => clicked.get(key) > tapped.get(key)),
      ...super.faults(),
      strayInput: this.strays,
    };
  }

  falseTaps(successes) {
    const clicked = countBy(this.clicks, tapKey);
    return successes.filter((tap) => !clicked.has(tapKey(tap)));
  }

  totals() {
    return { ...super.totals(), clicks: this.clicks.length };
  }
}
