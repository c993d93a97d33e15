// Anything with buttons that the user may press from afar. A press names the offer and repeats its text,
// and happens only if reading the page again gives the same.

/**
 * @typedef {object} Button
 * @property {string} role What it does, unique within its offer.
 * @property {string} label
 * @property {HTMLElement} element
 * @property {boolean} [isDisabled]
 * @property {boolean} [turnsPage] A Continue that still reads Next, and so submits nothing.
 * @property {'mouse' | 'hover'} [method] It needs real input; it is drawn only under the pointer.
 */

/**
 * @typedef {object} ButtonGroup
 * @property {'command' | 'approval' | 'question' | 'plan' | 'job' | 'queued' | 'files'} kind
 * @property {string} key Unique within its chat.
 * @property {boolean} [hasOwnId] The key is Cursor's own, so no later offer will have it.
 * @property {string} description
 * @property {string} text
 * @property {string} [selection] What its Continue would submit.
 * @property {boolean} [isWhole] All of the text is there.
 * @property {Button[]} buttons
 */

/**
 * A button for `role` if exactly one candidate claims it.
 * @param {string} role
 * @param {{label: string, element: Element}[]} candidates
 * @returns {Button[]}
 */
export const onlyButton = (role, candidates) =>
  candidates.length === 1
    ? [{ role, label: candidates[0].label, element: /** @type {HTMLElement} */ (candidates[0].element) }]
    : [];
