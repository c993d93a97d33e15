// Which buttons of a card answer it. A label must match exactly: "Run in background" is not "Run".
import { once, phraseOf } from './dom.js';
import { css, words } from './vocabulary.js';

/** @typedef {'approve' | 'reject' | 'always'} AnswerType */
/** @typedef {{label: string, type: AnswerType, element: HTMLElement}} Answer */

const KEY_SYMBOLS = /[⏎↩↵⇧⌘⌥⌃⌫\u200b]|\p{Variation_Selector}/gu;
const TRAILING_SHORTCUT = /(?:[ +^]|Ctrl|Cmd|Alt|Shift|Enter|Esc)+$/;
const LONGEST_LABEL = 500;

/** @param {string} text */
const withoutShortcut = (text) => text.replace(KEY_SYMBOLS, '').replace(TRAILING_SHORTCUT, '').trim();

/**
 * @param {Element} card
 * @returns {{label: string, element: HTMLElement}[]}
 */
export function labelledButtons(card) {
  const excluded = css('button.neverAnAnswer', 'assistant.prose');
  const buttons = [...card.querySelectorAll(css('button.any'))].filter((button) => {
    const reason = button.closest(excluded);
    return !reason || !card.contains(reason);
  });
  return buttons
    .filter((button) => !buttons.some((inner) => inner !== button && button.contains(inner)))
    .map((button) => ({
      label: withoutShortcut(once(withoutShortcut(once(phraseOf(button).slice(0, LONGEST_LABEL))))),
      element: /** @type {HTMLElement} */ (button),
    }));
}

/**
 * Every button that claims to be an answer, usable or not.
 * @param {Element} card
 * @returns {Answer[]}
 */
export function findAnswers(card) {
  const buttons = labelledButtons(card);
  const hasPlainYes = buttons.some(({ label }) => words('label.approve').includes(label));

  /** @type {(label: string, element: Element) => AnswerType | null} */
  const typeOf = (label, element) => {
    if (words('label.reject').includes(label)) return 'reject';
    if (words('label.always').includes(label)) return 'always';
    if (words('label.alwaysPrefix').some((prefix) => label.startsWith(prefix))) return 'always';
    const allows = words('label.allow').includes(label);
    if (!allows && !words('label.approve').includes(label)) return null;
    // Beside Run, "Allow" grants something more, and nothing says for how long.
    return element.closest(css('button.always')) || (allows && hasPlainYes) ? 'always' : 'approve';
  };
  return buttons.flatMap(({ label, element }) => {
    const type = typeOf(label, element);
    return type ? [{ label, type, element }] : [];
  });
}

/**
 * The answers that are safe to offer: each must be the only one of its kind, and a yes needs a no beside it.
 * @param {Answer[]} answers
 * @param {boolean} commandIsWhole
 */
export function offeredAnswers(answers, commandIsWhole) {
  /** @param {AnswerType} type */
  const single = (type) => {
    const ofType = answers.filter((answer) => answer.type === type);
    return ofType.length === 1 ? ofType : [];
  };
  const no = single('reject');
  const yes = commandIsWhole && no.length > 0 ? single('approve') : [];
  const always = yes.length > 0 ? single('always') : [];
  return [...no, ...always, ...yes].filter(({ element }) => !element.closest(css('button.disabled')));
}
