// Each action finds its target again, checks it and clicks it, all in one evaluation. For a control that
// takes only real input, that evaluation gives the point, and the check runs again as the press arrives.
import { isRendered, phraseOf, theOnly } from '../dom.js';
import { isDisabled, labelOf } from '../read/buttons.js';
import { readRow } from '../read/row.js';
import { readTabs } from '../read/tabs.js';
import { captionsOf, toolbarOffers } from '../read/toolbar.js';
import { css, match, words } from '../vocabulary.js';
import { hasDraft } from './prompt-input.js';

/** @typedef {import('../watch/chat.js').Chat} Chat */
/** @typedef {import('./pointer.js').Pointer} Pointer */
/** @typedef {'gone' | 'changed' | 'ambiguous' | 'disabled' | 'covered' | 'draft'} Refusal */
/** @typedef {'clicked' | Refusal | import('./pointer.js').Point} ClickResult */

/**
 * @typedef {object} Shown What the user saw and chose.
 * @property {string} key
 * @property {string} description
 * @property {string} text
 * @property {string} role
 * @property {string} label
 * @property {string} [selection]
 */

/**
 * Reads the page afresh: nothing that is remembered decides a click.
 * @param {Chat} chat
 * @param {Shown} shown
 * @returns {import('../read/button-group.js').Button | Refusal}
 */
export function findButton(chat, shown) {
  if (!chat.isStillMounted) return 'gone';
  const { transcript } = chat;
  const inRows = transcript.elements
    .filter(
      (row) => row.isConnected && transcript.read(row).items.some((item) => item.offer?.key === shown.key),
    )
    .flatMap((row) => readRow(row, transcript.read(row).items[0].id).items)
    .flatMap((item) => item.offer ?? []);
  const offer = theOnly([...inRows, ...toolbarOffers(chat)].filter(({ key }) => key === shown.key));
  if (typeof offer === 'string') return offer;
  const button = offer.buttons.find(({ role, label }) => role === shown.role && label === shown.label);
  if (!button || offer.text !== shown.text || offer.description !== shown.description) return 'changed';
  if (button.role === 'continue' && offer.selection !== shown.selection) return 'changed';
  if (button.isDisabled) return 'disabled';
  return button.method === 'hover' || isRendered(button.element) ? button : 'changed';
}

/**
 * @param {Chat} chat
 * @param {Shown} shown
 * @param {Pointer} pointer
 * @returns {ClickResult}
 */
export function pressButton(chat, shown, pointer) {
  const button = findButton(chat, shown);
  if (typeof button === 'string') return button;
  // Edit moves the queued text into the input, over whatever is there.
  if (button.role === 'edit' && hasDraft(chat)) return 'draft';
  if (button.method === 'mouse')
    return pointer.aim(button.element, () => typeof findButton(chat, shown) !== 'string');
  return click(button.element);
}

/**
 * Presses Next if the option that was chosen is on another page of its questionnaire.
 * @param {Chat} chat
 * @param {Shown} shown
 */
export function turnToOption(chat, shown) {
  const offer = toolbarOffers(chat).find(({ key }) => key === shown.key);
  if (offer?.text !== shown.text || offer.description !== shown.description) return 'changed';
  const option = offer.buttons.find(({ role }) => role === shown.role);
  const next = offer.buttons.find(({ turnsPage }) => turnsPage);
  if (!option || !next || isRendered(option.element)) return 'gone';
  return isDisabled(next.element) ? 'disabled' : click(next.element);
}

/** @param {Element | Refusal} target */
function click(target) {
  if (typeof target === 'string') return target;
  target.dispatchEvent(
    new MouseEvent('click', { bubbles: true, cancelable: true, composed: true, view: window }),
  );
  return 'clicked';
}

/**
 * Without its stop state the same button would start dictation or send the draft.
 * @param {Chat} chat
 */
export const stopAgent = (chat) => click(theOnly(chat.controls('chat.stop').filter(isRendered)));

/**
 * The jobs' rows mount only once their header is clicked.
 * @param {Chat} chat
 */
export function expandJobs(chat) {
  const headers = captionsOf(chat).filter(({ text }) => match('pattern.jobs', text));
  if (chat.controls('job.item').length === 0) for (const { element } of headers) click(element);
  return headers.length > 0 ? 'clicked' : 'gone';
}

/**
 * Editor tabs act on a mouse-down, so all tabs get real input.
 * @param {{id: string, title: string, place?: number}} wanted A tab without an id goes by its title, and by
 *   its place among those of that title if that is given.
 * @param {Pointer} pointer
 * @returns {ClickResult}
 */
export function openTab({ id, title, place }, pointer) {
  const find = () => {
    const all = readTabs();
    const byId = all.filter((tab) => id !== '' && tab.id === id && isRendered(tab.element));
    const byTitle = all
      .filter((tab) => !tab.id && tab.title === title)
      .filter((tab, at) => (place ?? at) === at && !tab.isActive && isRendered(tab.element));
    return theOnly(byId.length > 0 ? byId.slice(0, 1) : byTitle);
  };
  const tab = find();
  if (typeof tab === 'string') return tab;
  return pointer.aim(tab.element, () => /** @type {any} */ (find()).element === tab.element);
}

/** Any New Chat button does the same, so the first will do. */
export function startNewChat() {
  /** @param {import('../vocabulary.js').Name} name */
  const usable = (name) =>
    [...document.querySelectorAll(css(name))].filter(
      (button) => isRendered(button) && !button.closest(css('chat.ignored', 'assistant.prose', 'row.any')),
    );
  /** @param {Element} button */
  const isNamed = (button) => {
    const hinted = button.getAttribute('aria-label') ?? '';
    return words('label.newChat').some(
      (label) =>
        hinted.startsWith(label) || labelOf(button) === label || phraseOf(button).startsWith(`${label} `),
    );
  };
  const tabs = readTabs();
  const isChatRow = (/** @type {Element} */ button) => tabs.some(({ element }) => button.contains(element));
  const [button] = [
    ...usable('chat.new').filter((one) => isNamed(one) || one.matches('[data-command-id],[data-action-id]')),
    ...usable('chat.newByLabel').filter((one) => isNamed(one) && !isChatRow(one)),
  ];
  return click(button ?? 'gone');
}
