// Finds a chat's parts by what they are called, without our selectors.
import { LEFT_OUT } from './areas.js';
import { CHAT_LIKE, stableSelectors } from './stable-selectors.js';

/** @typedef {import('./vocabulary.js').Vocabulary} Vocabulary */

const MAX_PARTS = 80;

/** What the selector of each entry tends to say. Nothing that decides what a click means is guessed. */
const HINTS = {
  'chat.root': /(composer|chat|agent|conversation)-id\]/i,
  'chat.transcript': /(messages|transcript|conversation|feed|thread)(-(container|root|list))?\]?$/i,
  'row.any': /(messages?|transcript|chat)-(row|item)\]?$|-entry\]?$|message-id\]/i,
  'human.message': /=(human|user)\]|(human|user)-(message|bubble)\]?$/i,
  'human.text': /readonly(__content)?$|(human|user)-(message-)?(text|content)$/i,
  'assistant.message': /=assistant\]|assistant-(message|bubble)\]?$/i,
  'assistant.prose': /(markdown|prose)(-(root|body|container))?\]?$/i,
  'tool.call': /tool-?(call|use)(-id)?\]?$/i,
  'input.editor': /\[contenteditable=true\]/,
};

/**
 * How many elements each stable selector names. What an agent wrote has no say.
 * @param {Element[]} roots
 * @param {Vocabulary} vocabulary
 */
function countSelectors(roots, vocabulary) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  const prose = vocabulary.css('assistant.prose', 'human.text');
  for (const element of roots.flatMap((root) => [root, ...root.querySelectorAll('*')])) {
    if (element.closest(LEFT_OUT) || element.parentElement?.closest(prose)) continue;
    for (const selector of stableSelectors(element)) counts.set(selector, (counts.get(selector) ?? 0) + 1);
  }
  return counts;
}

/** @param {Vocabulary} vocabulary */
export function chatLikeParts(vocabulary) {
  return [...countSelectors([document.body], vocabulary)]
    .filter(([selector]) => CHAT_LIKE.test(selector))
    .slice(0, MAX_PARTS)
    .map(([selector, count]) => `${String(count).padStart(5)}  ${selector}`);
}

/**
 * An override replaces a whole entry, so each suggestion keeps the alternatives that it has now.
 * @param {Element[]} areas
 * @param {Vocabulary} vocabulary
 */
export function suggestSelectors(areas, vocabulary) {
  const selectors = [...countSelectors(areas, vocabulary).keys()];
  /** @type {Record<string, string[]>} */
  const suggestions = {};
  for (const [name, hint] of Object.entries(HINTS)) {
    if (!vocabulary.selectorNames.includes(name) || vocabulary.find(name).length > 0) continue;
    const found = selectors.find((selector) => hint.test(selector));
    if (found) suggestions[name] = [...vocabulary.valid(name), found];
  }
  return suggestions;
}
