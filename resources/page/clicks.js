// Each action finds its target again, checks it and clicks it, all in one evaluation.
import { isRendered } from './dom.js';
import { readRow } from './row.js';
import { readShellCard } from './shell-card.js';

/** @typedef {import('./chat.js').Chat} Chat */
/** @typedef {'clicked' | 'gone' | 'changed' | 'ambiguous'} ClickResult */

/**
 * @typedef {object} ShownCard What the user saw and chose.
 * @property {string} id
 * @property {string} toolCallId
 * @property {string} description
 * @property {string} command
 * @property {string} label
 * @property {string} type
 */

/**
 * Reads the rows afresh: nothing that is remembered decides a click.
 * @param {Chat} chat
 * @param {ShownCard} shown
 */
function findCards({ transcript }, shown) {
  /** @param {import('./row.js').Item} item */
  const isIt = (item) =>
    item.toolCallId === shown.toolCallId && (shown.toolCallId !== '' || item.id === shown.id);
  return transcript.elements
    .filter((row) => transcript.read(row).items.some(isIt))
    .flatMap((row) => readRow(row, transcript.read(row).items[0].id).items.filter(isIt))
    .flatMap((item) => readShellCard(item.element) ?? [])
    .filter((card) => card.isPending);
}

/**
 * @param {Chat} chat
 * @param {ShownCard} shown
 * @returns {ClickResult}
 */
export function answerCard(chat, shown) {
  const cards = findCards(chat, shown);
  if (cards.length !== 1) return cards.length === 0 ? 'gone' : 'ambiguous';
  const [card] = cards;
  if (card.command !== shown.command || card.description !== shown.description) return 'changed';
  const answer = card.answers.find(({ label, type }) => label === shown.label && type === shown.type);
  if (!answer || !isRendered(answer.element)) return 'changed';
  answer.element.click();
  return 'clicked';
}

/**
 * Without its stop state the same button would start dictation or send the draft.
 * @param {Chat} chat
 * @returns {ClickResult}
 */
export function stopAgent(chat) {
  const buttons = chat.controls('chat.stop').filter(isRendered);
  if (buttons.length !== 1) return buttons.length === 0 ? 'gone' : 'ambiguous';
  buttons[0].dispatchEvent(new MouseEvent('click', { bubbles: true, cancelable: true, composed: true }));
  return 'clicked';
}
