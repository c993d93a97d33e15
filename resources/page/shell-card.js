import { findAnswers, offeredAnswers } from './buttons.js';
import { readMonaco } from './code-block.js';
import { linesOf, once, phraseOf, selfOrInside } from './dom.js';
import { css, findPreferred } from './vocabulary.js';

const LONGEST_COMMAND = 100_000;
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
  return linesOf(holder, css('shell.description', 'shell.candidates', 'button.any', 'button.neverAnAnswer'));
}

/**
 * @param {Element} card
 * @returns {{text: string, isWhole: boolean}}
 */
function readCommand(card) {
  const element = findPreferred(card, 'shell.command');
  if (element) return readMonaco(element) ?? { text: linesOf(element), isWhole: true };
  // The newest cards name none of their parts, so the user is shown all that the card says.
  const plainCard = selfOrInside(card, css('shell.card')) ? null : selfOrInside(card, css('shell.plainCard'));
  return {
    text: joinTokens(card) ?? (plainCard ? linesOf(plainCard, css('shell.footer')) : ''),
    isWhole: true,
  };
}

/**
 * @param {Element} call One tool call.
 * @returns Null unless it is a shell command.
 */
export function readShellCard(call) {
  const isShell = selfOrInside(call, css('shell.card'));
  if (!isShell && !selfOrInside(call, css('shell.plainCard'))) return null;
  const answers = findAnswers(call);
  const isPending = answers.length > 0 || selfOrInside(call, css('shell.pending')) !== null;
  if (!isShell && !isPending) return null;

  const { text, isWhole } = readCommand(call);
  const command = text.replace(PROMPT_SIGN, '').trim();
  const commandIsWhole =
    isWhole &&
    command !== '' &&
    command.length <= LONGEST_COMMAND &&
    !ENDS_IN_ELLIPSIS.test(command.slice(-4));
  return {
    isPending,
    description: once(phraseOf(call.querySelector(css('shell.description')))),
    candidates: phraseOf(call.querySelector(css('shell.candidates'))),
    command: command.slice(0, LONGEST_COMMAND),
    commandIsWhole,
    answers: offeredAnswers(answers, commandIsWhole),
  };
}
