// One row of the transcript, which may hold several messages or none.
import { captionOf, nearbyAttribute, outermost, phraseOf, phrasesOf, selfOrInside, toJson } from '../dom.js';
import { css, findPreferred, match } from '../vocabulary.js';
import { findAnswers, labelledButtons } from './buttons.js';
import { guessMessage, readAssistant, readHuman } from './messages.js';
import { readPlan } from './plan.js';
import { MAX_ITEM_LENGTH, shorten } from './shorten.js';
import { readToolCall } from './tool-call.js';

/** @typedef {import('./button-group.js').ButtonGroup} ButtonGroup */
/** @typedef {{type: string, toolCallId?: string, offer?: any}} Content */

/**
 * @typedef {object} Item A message, a thought or a tool call.
 * @property {string} id
 * @property {Element} element
 * @property {ButtonGroup | null} offer
 * @property {string} json What the relay is told.
 */

/** @typedef {{source: string, text: string}} Activity */

/**
 * @typedef {object} Row
 * @property {number | null} index Its place in Cursor's whole list, mounted or not.
 * @property {Item[]} items
 * @property {Activity | null} activity
 */

const ID_ATTRIBUTES = [
  'data-message-id',
  'data-tool-call-id',
  'data-react-transcript-row-key',
  'data-find-row-key',
];

/**
 * The tool calls below a part, leaving out any that prose only pretends to hold.
 * @param {Element} part
 * @param {string} selector
 */
const callsBelow = (part, selector) =>
  [...part.children]
    .flatMap((child) => outermost(child, `${selector},${css('assistant.prose')}`))
    .filter((inner) => inner.matches(selector));

/**
 * Outermost matches only, so nothing inside an agent's own prose can pass for a card.
 * @param {Element} row
 */
function findParts(row) {
  const kinds = css(
    'human.message',
    'assistant.message',
    'assistant.prose',
    'tool.call',
    'shell.card',
    'row.thought',
    'thought.group',
  );
  return outermost(row, kinds).flatMap((part) => {
    if (part.matches(css('row.thought', 'thought.group')))
      return [part, ...callsBelow(part, css('tool.call'))];
    const calls = part.matches(css('tool.call')) ? callsBelow(part, '[data-tool-call-id]') : [];
    return calls.length > 1 ? calls : [part];
  });
}

/** @param {Element} part */
function readThought(part) {
  const header = part.querySelector(css('thought.header'));
  if (!header) return null;
  const phrases = phrasesOf(header).map(({ text }) => text);
  const details = findPreferred(header, 'thought.details');
  return {
    type: 'thought',
    action: captionOf(header.querySelector(css('thought.action'))) || (phrases[0] ?? ''),
    details: details ? captionOf(details) : phrases.slice(1).join(' '),
  };
}

/**
 * @param {Element} part
 * @param {Element} row
 * @returns {Content | null}
 */
function readPart(part, row) {
  if (part.matches(css('human.message')))
    return (part.querySelector(css('plan.started')) && readPlan(part)) || readHuman(part);
  if (part.matches(css('assistant.message', 'assistant.prose'))) return readAssistant(part);
  if (part.matches(css('row.thought', 'thought.group'))) return readThought(part);
  return readToolCall(part, row);
}

/**
 * @param {Element} part
 * @param {Element} row
 */
function ownIdOf(part, row) {
  // A group's descendants are other items.
  const isGroup = part.matches(css('thought.group'));
  for (const name of ID_ATTRIBUTES) {
    const id = isGroup && !row.contains(part.closest(`[${name}]`)) ? '' : nearbyAttribute(part, name, row);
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
  if (!sign) return null;
  const thought = sign.closest(css('thought.header'));
  const source = shimmer ? 'shimmer' : 'loading_indicator';
  const text = thought ? phrasesOf(thought).map((phrase) => phrase.text)[0] : captionOf(sign);
  return { source: thought ? 'tail_thought' : source, text: text ?? '' };
}

/**
 * The words of an element that is no message we know, if the user would miss them.
 * @param {Element} element
 */
export function strayTextOf(element) {
  const known = css(
    'row.notAMessage',
    'row.thought',
    'thought.group',
    'row.loading',
    'row.shimmer',
    'button.any',
    'chat.chrome',
  );
  const text = phrasesOf(element, known)
    .map((phrase) => phrase.text)
    .join('\n');
  return match('pattern.noise', text) ? '' : text;
}

/**
 * Cursor can put anything in a host row. It is no message, but an alert or a request there must not go unseen.
 * @param {Element} row
 */
function urgentTextOf(row) {
  const host = selfOrInside(row, css('row.host'));
  if (!host) return '';
  const isUrgent = host.querySelector(css('chat.banner')) || findAnswers(labelledButtons(host)).length > 1;
  return isUrgent ? phraseOf(host, css('button.any')) || phraseOf(host) : '';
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
  /** @type {(part: Element, content: Content | null) => void} */
  const add = (part, content) => {
    if (!content) return;
    let id = ownIdOf(part, row) ?? (index === null ? fallbackId : `row:${index}`);
    if (items.some((item) => item.id === id)) id += `#${content.toolCallId || items.length}`;
    const offer = content.offer
      ? { ...content.offer, key: content.toolCallId || `item:${id}`, hasOwnId: Boolean(content.toolCallId) }
      : null;
    let json = toJson({ id, ...content, offer });
    // An offer has a limit of its own, and must stay as it is compared.
    if (json.length > MAX_ITEM_LENGTH) json = toJson({ id, ...shorten({ ...content, offer: null }), offer });
    items.push({ id, element: part, offer, json });
  };
  for (const part of findParts(row)) add(part, readPart(part, row));
  if (items.length === 0) add(row, guessMessage(strayTextOf(row) || urgentTextOf(row)));
  return { index, items, activity: readActivity(row) };
}
