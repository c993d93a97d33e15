import { findAnswers, labelledButtons } from './buttons.js';
import { nearbyAttribute, once, phraseOf, selfOrInside } from './dom.js';
import { readShellCard } from './shell-card.js';
import { css, findPreferred, words } from './vocabulary.js';

const LONGEST_SUMMARY = 300;

/**
 * A question that is not a shell command. We cannot answer it, but must not call its chat idle.
 * @param {Element} call
 */
function asksSomethingElse(call) {
  return (
    selfOrInside(call, css('chat.question')) !== null ||
    findAnswers(call).some(({ type }) => type !== 'reject') ||
    labelledButtons(call).some(({ label }) => words('label.otherQuestion').includes(label))
  );
}

/** @param {Element} call */
function readLine(call) {
  const action = call.querySelector(css('tool.action'));
  if (action)
    return { action: once(phraseOf(action)), details: phraseOf(call.querySelector(css('tool.details'))) };

  // The oldest lines are a verb and a target in two bare spans.
  const header = findPreferred(call, 'tool.header') ?? call;
  const spans = [...header.querySelectorAll('span:not(:has(span))')]
    .map((span) => phraseOf(span))
    .filter(Boolean);
  const summary = phraseOf(header, css('button.any')).slice(0, LONGEST_SUMMARY);
  if (spans.length === 2) return { action: spans[0], details: spans[1] };
  return { action: '', details: '', summary };
}

/**
 * @param {Element} call
 * @param {Element} row
 */
export function readToolCall(call, row) {
  const toolCallId = nearbyAttribute(call, 'data-tool-call-id', row);
  const card = readShellCard(call);
  if (card?.isPending) {
    const { description, candidates, command, commandIsWhole } = card;
    const answers = card.answers.map(({ label, type }) => ({ label, type }));
    return { type: 'command', toolCallId, description, candidates, command, commandIsWhole, answers };
  }
  return {
    type: 'tool',
    toolCallId,
    loading: nearbyAttribute(call, 'data-tool-status', row) === 'loading',
    asks: !card && asksSomethingElse(call),
    ...(card ? { action: 'Shell', details: card.command } : readLine(call)),
  };
}
