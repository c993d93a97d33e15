// A tool call that waits for a yes or a no.
import { captionOf, linesOf, phrasesOf, selfOrInside } from '../dom.js';
import { css, findPreferred, match } from '../vocabulary.js';
import { findAnswers, labelOf, labelledButtons, offeredAnswers } from './buttons.js';
import { readMonaco } from './code-block.js';
import { readPlan } from './plan.js';

const MAX_TEXT_LENGTH = 100_000;
// "go test ./..." is whole.
const ENDS_IN_ELLIPSIS = /(?:…|(?<![/\\])\.\.\.)$/;
const PROMPT_SIGN = /^\s*\$(?:\s|$)/;

/**
 * Highlighted tokens may or may not include the spaces and line ends between them.
 * @param {Element} card
 */
function joinTokens(card) {
  const tokens = [...card.querySelectorAll(css('shell.token'))];
  if (tokens.length === 0) return null;
  let holder = tokens[0].parentElement ?? card;
  while (!holder.contains(tokens[tokens.length - 1])) holder = holder.parentElement ?? card;
  // Not every word of a command need be a token.
  const code = holder.closest('code');
  if (code && card.contains(code)) holder = code;
  return linesOf(holder, css('shell.description', 'shell.candidates', 'button.any', 'button.neverAnAnswer'));
}

/** @param {Element} call */
export const isShell = (call) =>
  selfOrInside(call, css('shell.card', 'shell.command', 'shell.token')) !== null;

/**
 * Where no part is known to be the command, the user is shown all that the card says: that is no guess.
 * @param {Element} card
 */
export function readCommand(card) {
  const element = findPreferred(card, 'shell.command');
  const monaco = readMonaco(element ?? card);
  const besides = css(
    'shell.footer',
    'shell.description',
    'shell.candidates',
    'shell.output',
    'tool.countdown',
    'button.any',
    'button.menu',
  );
  const written = monaco?.text ?? (element ? linesOf(element) : (joinTokens(card) ?? linesOf(card, besides)));
  return { text: written.replace(PROMPT_SIGN, '').trim(), isWhole: monaco?.isWhole ?? true };
}

/**
 * Some Reject and Accept buttons are bare spans. Only a complete pair of those counts.
 * @param {Element} call
 */
function findButtons(call) {
  const buttons = labelledButtons(call);
  if (findAnswers(buttons).length > 0 || isShell(call) || call.querySelector(css('code.block')))
    return buttons;
  const labelled = [...call.querySelectorAll(css('approval.plainButton'))]
    .filter((span) => !span.closest(css('button.neverAnAnswer', 'assistant.prose')))
    .map((span) => ({ label: labelOf(span), element: /** @type {HTMLElement} */ (span) }));
  const answers = findAnswers(labelled);
  const spans = answers.filter(
    ({ element }) => !answers.some((outer) => outer.element.contains(element.parentNode)),
  );
  return offeredAnswers(spans, true).length === 2 ? spans : buttons;
}

/**
 * Buttons where the answers go, under labels that we do not know. We press none, but the chat is not idle.
 * @param {Element} call
 * @param {import('./buttons.js').Labelled[]} buttons
 */
function hasUnknownAnswers(call, buttons) {
  const placed = buttons.filter(
    ({ label, element }) => label && element.closest(css('approval.buttonPlace')),
  );
  return placed.length >= 2 && !readPlan(call);
}

/**
 * @param {Element} call
 * @param {Element[]} answers
 */
function describe(call, answers) {
  const phrases = phrasesOf(
    call,
    css('button.any', 'button.menu', 'tool.countdown', 'diff.line', 'code.monacoLine'),
  );
  return phrases
    .filter(({ element }) => !answers.some((answer) => answer.contains(element)))
    .map(({ text }) => text)
    .filter((text, at, texts) => text !== texts[at - 1])
    .join(' ');
}

/**
 * @param {Element} call One tool call.
 * @returns {Omit<import('./button-group.js').ButtonGroup, 'key'> | null} Null unless it waits for an answer.
 */
export function readApproval(call) {
  const buttons = findButtons(call);
  const answers = findAnswers(buttons);
  const shell = isShell(call);
  // A tool that is running may have a Cancel of its own.
  const asks = answers.some(({ role }) => role !== 'skip' || shell) || hasUnknownAnswers(call, buttons);
  if (!asks && !selfOrInside(call, css('shell.pending', 'approval.gate'))) return null;

  const command = readCommand(call);
  const isPlainCommand =
    selfOrInside(call, css('shell.plainCard')) &&
    !selfOrInside(call, css('approval.notShell')) &&
    !match('pattern.notShell', command.text);
  const isCommand = shell || isPlainCommand;
  const text = isCommand
    ? command.text
    : describe(
        call,
        answers.map(({ element }) => element),
      );
  const isWhole =
    (command.isWhole || !isCommand) &&
    text !== '' &&
    text.length <= MAX_TEXT_LENGTH &&
    !ENDS_IN_ELLIPSIS.test(text.slice(-4));
  const shown = text.slice(0, MAX_TEXT_LENGTH);
  return {
    kind: isCommand ? 'command' : 'approval',
    description: isCommand ? captionOf(call.querySelector(css('shell.description'))) : shown,
    text: isCommand ? shown : '',
    isWhole,
    buttons: offeredAnswers(buttons, isWhole),
  };
}
