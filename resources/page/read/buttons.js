// Which buttons of a card answer it. A label must match exactly: "Run in background" is not "Run".
import { phraseOf } from '../dom.js';
import { css, words } from '../vocabulary.js';
import { onlyButton } from './button-group.js';

/** @typedef {import('./button-group.js').Button} Button */
/** @typedef {{label: string, element: HTMLElement}} Labelled */

const KEY_SYMBOLS = /[⏎↩↵⇧⌘⌥⌃⌫⎋\u200b]|\p{Variation_Selector}/gu;
const TRAILING_SHORTCUT = /(?:[ +^()[\]]|Ctrl|Cmd|Alt|Shift|Enter|Return|Escape|Esc)+$/;
const MAX_LABEL_LENGTH = 500;

/** @param {string} text */
const withoutShortcut = (text) => text.replace(KEY_SYMBOLS, '').replace(TRAILING_SHORTCUT, '').trim();

/**
 * Some labels are drawn twice, with the shortcut after one copy or both.
 * @param {string} text
 */
const once = (text) => /^(.+?) ?\1$/.exec(text)?.[1] ?? text;

/** @param {Element} button */
export const labelOf = (button) =>
  withoutShortcut(
    once(withoutShortcut(once(phraseOf(button, css('button.hint')).slice(0, MAX_LABEL_LENGTH)))),
  );

/** @param {Element} button */
export const isDisabled = (button) => button.closest(css('button.disabled')) !== null;

/**
 * @param {Element} card
 * @param {string} [selector] What counts as a button.
 * @returns {Labelled[]}
 */
export function labelledButtons(card, selector = css('button.any')) {
  const excluded = css('button.neverAnAnswer', 'assistant.prose');
  const buttons = [...card.querySelectorAll(selector)].filter((button) => {
    const reason = button.closest(excluded);
    return !reason || !card.contains(reason);
  });
  return buttons
    .filter((button) => !buttons.some((inner) => inner !== button && button.contains(inner)))
    .map((button) => ({ label: labelOf(button), element: /** @type {HTMLElement} */ (button) }));
}

/**
 * @param {Labelled[]} buttons
 * @param {import('../vocabulary.js').Name} name
 */
export const withLabel = (buttons, name) => buttons.filter(({ label }) => words(name).includes(label));

/**
 * Every button that claims to be an answer, usable or not: `skip`, `run`, or `allow` for one that outlasts
 * this request.
 * @param {Labelled[]} buttons
 * @returns {Button[]}
 */
export function findAnswers(buttons) {
  const hasPlainYes = withLabel(buttons, 'label.approve').length > 0;
  /** @param {Labelled} button */
  const roleOf = ({ label, element }) => {
    if (words('label.reject').includes(label)) return 'skip';
    if (words('label.always').includes(label)) return 'allow';
    if (words('label.alwaysPrefix').some((prefix) => label.startsWith(prefix))) return 'allow';
    const allows = words('label.allow').includes(label);
    if (!allows && !words('label.approve').includes(label)) return '';
    // Beside Run, "Allow" grants something more, and nothing says for how long.
    return element.closest(css('button.always')) || (allows && hasPlainYes) ? 'allow' : 'run';
  };
  return buttons.map((button) => ({ ...button, role: roleOf(button) })).filter(({ role }) => role);
}

/**
 * The answers that are safe to offer: each must be the only one of its kind, and a yes needs a no beside it.
 * A subagent's request has no no; there the pair is View and Allow.
 * @param {Labelled[]} buttons
 * @param {boolean} textIsWhole
 */
export function offeredAnswers(buttons, textIsWhole) {
  const answers = findAnswers(buttons);
  /** @param {string} role */
  const single = (role) =>
    onlyButton(
      role,
      answers.filter((answer) => answer.role === role),
    );
  const no = single('skip');
  const isViewAndAllow =
    answers.length === 1 &&
    withLabel(answers, 'label.allow').length === 1 &&
    withLabel(buttons, 'label.view').length === 1;
  const yes = textIsWhole && (no.length > 0 || isViewAndAllow) ? single('run') : [];
  const always = yes.length > 0 ? single('allow') : [];
  return [...no, ...always, ...yes].filter(({ element }) => !isDisabled(element));
}
