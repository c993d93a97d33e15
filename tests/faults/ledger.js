// What the users asked for and were told, and what Cursor's own record says.
const countBy = (list, keyOf) =>
  list.reduce((counts, item) => counts.set(keyOf(item), (counts.get(keyOf(item)) ?? 0) + 1), new Map());
const clickKey = ({ control, command, chatId }) => `${control} "${command}" in ${chatId}`;
const promptKey = ({ text, chatId }) => `"${text}" in ${chatId}`;

export class Ledger {
  /** Each decision, as `{control, command, chatId, succeeded}`. Sending one again is no new decision. */
  taps = [];
  /** Each `{text, chatId, succeeded, handedBack}`. */
  written = [];
  clicks = [];
  prompts = [];
  strays = [];

  watch(win) {
    win.on('click', (click) => this.clicks.push(click));
    win.on('prompt', (prompt) => this.prompts.push(prompt));
    win.on('stray', (stray) => this.strays.push(stray));
  }

  /** Each kind of fault, with its cases. */
  faults() {
    const [tapped, clicked] = [countBy(this.taps, clickKey), countBy(this.clicks, clickKey)];
    const [written, arrived] = [countBy(this.written, promptKey), countBy(this.prompts, promptKey)];
    const isLost = (prompt) => !prompt.handedBack && !arrived.has(promptKey(prompt));
    const claimed = (list, keyOf) => list.filter(({ succeeded }) => succeeded).map(keyOf);
    return {
      wrongClicks: [...clicked.keys()].filter((key) => !tapped.has(key)),
      repeatedClicks: [...clicked.keys()].filter((key) => clicked.get(key) > tapped.get(key)),
      wrongPrompts: [...arrived.keys()].filter((key) => !written.has(key)),
      doubledPrompts: [...arrived.keys()].filter((key) => arrived.get(key) > 1),
      lostPrompts: this.written.filter(isLost).map(promptKey),
      falseSuccesses: [
        ...claimed(this.taps, clickKey).filter((key) => !clicked.has(key)),
        ...claimed(this.written, promptKey).filter((key) => !arrived.has(key)),
      ],
      strayInput: this.strays,
    };
  }

  totals() {
    return {
      decisions: this.taps.length,
      clicks: this.clicks.length,
      promptsWritten: this.written.length,
      promptsArrived: this.prompts.length,
      promptsHandedBack: this.written.filter(({ handedBack }) => handedBack).length,
    };
  }
}
