// Keeps one huge message from filling the relay's memory, and every phone's.

export const MAX_ITEM_LENGTH = 2_000_000;
/** Ids, labels and short lists stay whole, however little room is left. */
const SHORT_TEXT = 200;
const SHORT_LIST = 20;
const COST_OF_A_VALUE = 16;

/**
 * The same shape with about half of MAX_ITEM_LENGTH characters, which leaves room for JSON's escapes.
 * @param {object} content
 */
export function shorten(content) {
  let room = MAX_ITEM_LENGTH / 2;
  /** @type {(value: any) => any} */
  const fit = (value) => {
    room -= COST_OF_A_VALUE;
    if (typeof value === 'string') {
      const kept = value.slice(0, Math.max(room, SHORT_TEXT));
      room -= kept.length;
      return kept === value ? value : `${kept}…`;
    }
    if (Array.isArray(value))
      return value.flatMap((part, at) => (room > 0 || at < SHORT_LIST ? [fit(part)] : []));
    if (value?.constructor !== Object) return value;
    return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, fit(part)]));
  };
  return { ...fit(content), isCut: true };
}
