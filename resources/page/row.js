// One row of the transcript, which may hold several messages or none.
import { nearbyAttribute, once, outermost, phraseOf, selfOrInside } from './dom.js';
import { readAssistant, readHuman } from './messages.js';
import { readToolCall } from './tool-call.js';
import { css, fits } from './vocabulary.js';

/**
 * @typedef {object} Item A message or a tool call.
 * @property {string} id
 * @property {string} toolCallId
 * @property {Element} element
 * @property {string} json What the relay is told.
 */

/** @typedef {{source: string, text: string}} Activity */

/**
 * @typedef {object} Row
 * @property {number | null} index Its place in Cursor's whole list, mounted or not.
 * @property {Item[]} items
 * @property {boolean} isUnread It says something in markup that we do not know.
 * @property {Activity | null} activity
 */

const ID_ATTRIBUTES = [
  'data-message-id',
  'data-tool-call-id',
  'data-react-transcript-row-key',
  'data-find-row-key',
];

/**
 * Outermost matches only, so nothing inside an agent's own prose can pass for a card.
 * @param {Element} row
 */
function findParts(row) {
  const parts = outermost(
    row,
    css(
      'human.message',
      'assistant.message',
      'assistant.prose',
      'tool.call',
      'shell.card',
      'shell.plainCard',
      'row.thought',
    ),
  );
  return parts.flatMap((part) => {
    if (!part.matches(css('tool.call', 'row.thought'))) return [part];
    const calls = [...part.children]
      .flatMap((child) => outermost(child, `[data-tool-call-id],${css('assistant.prose')}`))
      .filter((inner) => inner.hasAttribute('data-tool-call-id'));
    return part.matches(css('row.thought')) || calls.length > 1 ? calls : [part];
  });
}

/**
 * @param {Element} part
 * @param {Element} row
 * @returns {{toolCallId?: string} | null}
 */
function readPart(part, row) {
  if (part.matches(css('human.message'))) return readHuman(part);
  if (part.matches(css('assistant.message', 'assistant.prose'))) return readAssistant(part);
  return readToolCall(part, row);
}

/**
 * @param {Element} part
 * @param {Element} row
 */
function ownIdOf(part, row) {
  for (const name of ID_ATTRIBUTES) {
    const id = nearbyAttribute(part, name, row);
    if (id) return id;
  }
  return null;
}

/** @param {Element} row */
function indexOf(row) {
  const index = parseInt(row.getAttribute('data-flat-index') ?? row.getAttribute('data-index') ?? '', 10);
  return Number.isNaN(index) ? null : index;
}

/** @param {Element} root */
export function readActivity(root) {
  const shimmer = selfOrInside(root, css('row.shimmer'));
  const sign = shimmer ?? selfOrInside(root, css('row.loading'));
  return sign && { source: shimmer ? 'shimmer' : 'loading_indicator', text: once(phraseOf(sign)) };
}

/**
 * Whether an element that is no message holds words that the user would miss.
 * @param {Element} element
 */
export function saysSomething(element) {
  const known = css('row.notAMessage', 'row.thought', 'row.loading', 'row.shimmer', 'button.any');
  const text = element.matches(known) ? '' : phraseOf(element, known);
  return text !== '' && !fits('pattern.noise', text);
}

/**
 * @param {Element} row
 * @param {string} fallbackId For a row with neither an id nor an index.
 * @returns {Row}
 */
export function readRow(row, fallbackId) {
  const index = indexOf(row);
  /** @type {Item[]} */
  const items = [];
  let isUnread = false;
  for (const part of findParts(row)) {
    const content = readPart(part, row);
    if (!content) {
      isUnread ||= saysSomething(part);
      continue;
    }
    const toolCallId = content.toolCallId ?? '';
    let id = ownIdOf(part, row) ?? (index === null ? fallbackId : `row:${index}`);
    if (items.some((item) => item.id === id)) id += `#${toolCallId || items.length}`;
    items.push({ id, toolCallId, element: part, json: JSON.stringify({ id, ...content }) });
  }
  if (items.length === 0) isUnread = saysSomething(row);
  return { index, items, isUnread, activity: readActivity(row) };
}
