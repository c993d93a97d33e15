import { counted } from '../words.js';
import { codeBlock } from '../cards/code-block.js';
import { planCard } from '../cards/plan.js';
import { prose } from '../cards/prose.js';
import { armedButton } from '../common/arming.js';
import { el, keyedList, redrawn, show } from '../common/dom.js';
import { icon } from '../common/icons.js';
import { exactText, lineCounts } from '../common/parts.js';

/** @import {Action, App, Human, RunCommand, Thought, Tool} from '../../types.js' */
/** @import {View} from '../common/dom.js' */

/**
 * By element type. Later relays may send others, which are left out.
 * @type {Map<string, (app: App, chatId: string) => View<any>>}
 */
export const MESSAGE_VIEWS = new Map(
  Object.entries({
    human,
    assistant: prose,
    tool,
    thought,
    plan: planCard,
    run_command: waitingCommand,
    loading,
  }),
);

const MISHAPS = new Map(Object.entries({ failed: 'Failed', skipped: 'Skipped' }));

/** Stands where the request in the approval bar belongs. */
export function dockedMarker() {
  return { node: el('div', '', waitingLine('Waiting for your approval')), update() {} };
}

/** @param {(Node | string)[]} words */
function waitingLine(...words) {
  return el('div', 'tool-line waiting', icon('alert'), el('p', '', ...words));
}

/** One that cannot be answered, as its card is off screen in Cursor. */
function waitingCommand() {
  return redrawn(el('div'), (/** @type {RunCommand} */ { command }) => [
    waitingLine(el('strong', '', 'Waiting to run'), ' ', el('code', '', ...exactText(command))),
  ]);
}

/**
 * @param {App} app
 * @param {string} chatId
 * @returns {View<Human>}
 */
function human({ connection, prompts }, chatId) {
  const drawnAt = Date.now();
  const bubble = redrawn(el('div', 'bubble'), (/** @type {Human} */ { text, mentions, images }) => [
    el('p', '', text),
    ...mentions.map(({ name }) => el('span', 'mention', name)),
    images ? el('span', 'mention', counted(images, 'image')) : '',
  ]);
  const receipt = el('p', { class: 'receipt', hidden: '' }, 'Delivered');
  const squeezed = (/** @type {string} */ text) => text.replace(/\s/g, '');
  /** @type {[unknown, Human] | undefined} */
  let judged;
  return {
    node: el('div', 'outgoing', bubble.node, receipt),
    update(message) {
      const { delivered } = prompts;
      if (judged && judged[0] === delivered && judged[1] === message) return;
      judged = [delivered, message];
      bubble.update(message);
      if (delivered?.chatId !== chatId || squeezed(delivered.text) !== squeezed(message.text)) return;
      // An earlier prompt may have had the same words.
      const newest = connection.state.messages.filter(({ type }) => type === 'human').pop();
      // A receipt stays: taking it away would move what is below it.
      if (drawnAt >= delivered.at && newest?.id === message.id) show(receipt, true);
    },
  };
}

function thought() {
  return redrawn(el('p', 'note'), (/** @type {Thought} */ { action, details }) => [
    `${action} ${details}`.trim(),
  ]);
}

export function loading() {
  const dots = el('div', { class: 'dots', role: 'img', 'aria-label': 'Working' }, el('i'), el('i'), el('i'));
  return { node: el('div', '', dots), update() {} };
}

/**
 * @param {App} app
 * @returns {View<Tool>}
 */
function tool(app) {
  const line = redrawn(el('div', 'tool-line'), drawToolLine);
  const controls = el('div');
  const stops = keyedList(
    controls,
    (/** @type {Action} */ { selectorPath }) => selectorPath,
    (action) => stopButton(app, action),
  );
  const diffHost = el('div', 'tool-diff-host');
  const diff = keyedList(diffHost, String, () => codeBlock(app));
  /** @type {Tool | undefined} */
  let shown;
  return {
    node: el('div', '', el('div', 'tool-row', line.node, controls), diffHost),
    update(message) {
      if (message === shown && !message.actions) return;
      shown = message;
      line.update(message);
      stops(message.actions?.filter(({ type }) => type === 'stop') ?? []);
      diff(message.diffBlock ? [message.diffBlock] : []);
    },
  };
}

/**
 * Stops a subagent or a background job.
 * @param {App} app
 * @param {Action} action
 */
export function stopButton({ taps }, action) {
  const view = armedButton('small', () => taps.press(action, 'Stopped'), action.label || 'Stop');
  return { node: view.node, update: () => view.update({ isPending: taps.isPending(action.selectorPath) }) };
}

/** @param {Tool} message */
function drawToolLine(message) {
  const { status, action, details, summaryText, filename, outcome = '' } = message;
  const mishap = MISHAPS.get(outcome);
  const isLoading = status === 'loading';
  const mark = el('span', {
    class: 'tool-mark',
    role: 'img',
    'aria-label': isLoading ? 'In progress' : (mishap ?? 'Finished'),
  });
  // Not a tick: a call of unknown outcome may have been skipped.
  mark.append(isLoading ? el('span', 'spinner') : icon(mishap ? 'close' : 'dot'));
  const target = [details, filename && !details.includes(filename) ? filename : ''].filter(Boolean).join(' ');
  const summary = summaryText !== action && summaryText;
  return [
    mark,
    el(
      'p',
      '',
      mishap && el('span', { class: 'outcome', 'data-outcome': outcome }, `${mishap}: `),
      action && el('strong', '', action),
      target && ' ',
      target && el('code', '', target),
      lineCounts(message) && ' ',
      lineCounts(message),
      summary && el('span', 'tool-summary', summary),
    ),
  ];
}
