// What the users asked for and were told, and the faults that can befall a prompt on any route.
export const countBy = (list, keyOf) =>
  list.reduce((counts, item) => counts.set(keyOf(item), (counts.get(keyOf(item)) ?? 0) + 1), new Map());
export const tapKey = ({ control, command, chatId }) => `${control} "${command}" in ${chatId}`;
export const promptKey = ({ text, chatId }) => `"${text}" in ${chatId}`;

/** Each route adds Cursor's side: `prompts`, which have arrived, and `falseTaps()`. */
export class Ledger {
  /** Each decision, as `{control, command, chatId, succeeded, refused}`. Sending one again is no new decision. */
  taps = [];
  /** Each `{text, chatId, succeeded, handedBack}`. */
  written = [];
  /** Each `{chatId, sentAt, succeededAt}`. */
  stops = [];

  /** Each kind of fault, with its cases. */
  faults() {
    const [written, arrived] = [countBy(this.written, promptKey), countBy(this.prompts, promptKey)];
    const missing = this.written.filter((prompt) => !arrived.has(promptKey(prompt)));
    return {
      wrongPrompts: [...arrived.keys()].filter((key) => !written.has(key)),
      doubledPrompts: [...arrived.keys()].filter((key) => arrived.get(key) > 1),
      lostPrompts: missing.filter(({ handedBack }) => !handedBack).map(promptKey),
      falseSuccesses: [
        ...this.falseTaps(this.taps.filter(({ succeeded }) => succeeded)).map(tapKey),
        ...missing.filter(({ succeeded }) => succeeded).map(promptKey),
      ],
    };
  }

  totals() {
    return {
      decisions: this.taps.length,
      promptsWritten: this.written.length,
      promptsArrived: this.prompts.length,
      promptsHandedBack: this.written.filter(({ handedBack }) => handedBack).length,
    };
  }
}
