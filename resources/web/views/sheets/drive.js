import { sendOrder, isLive } from '../../net/drive.js';
import { askForSpeech, speak, verbosityOf } from '../../state/speech.js';
import { can } from '../../state/status.js';
import { capitalised } from '../words.js';
import { armedButton } from '../common/arming.js';
import { choiceRow } from '../common/choice-row.js';
import { button, el, keyedList, setText, show, showPending, showText } from '../common/dom.js';
import { switchRow } from '../common/switch-row.js';
import { openAgentScreen } from './agent-screen.js';
import { openMemory } from './memory.js';

/** @import {App, Operator} from '../../types.js' */
/** @import {View} from '../common/dom.js' */

/** @typedef {{give: (order: Parameters<typeof sendOrder>[1]) => Promise<boolean>, isBusy: boolean}} Orders */

const ABOUT = 'Tidies each prompt, suggests a mode, and shows you the result before it goes.';

/**
 * The operators, and this device's part in directing them.
 * @param {App} app
 * @param {string} chatId The chat that a new operator branches from. It may be empty.
 */
export function openDrive(app, chatId) {
  const { connection, api, render, sheets } = app;
  const outcome = el('p', { class: 'note', role: 'status' });
  /** @type {Orders} */
  const orders = {
    isBusy: false,
    async give(order) {
      orders.isBusy = true;
      render();
      const { ok, data, error } = await sendOrder(app, order);
      orders.isBusy = false;
      showOutcome(ok ? data.message : error, ok);
      return ok;
    },
  };

  function showOutcome(text = '', isOk = false) {
    setText(outcome, text);
    outcome.className = isOk ? 'note' : 'error';
    render();
  }

  const power = switchRow('Drive', async (isOn) =>
    showOutcome((await api.call('POST', '/api/drive', { isOn })).error),
  );
  const rows = el('ul', { class: 'rows', 'aria-label': 'Operators' });
  const list = keyedList(
    rows,
    (/** @type {Operator} */ { id }) => id,
    ({ id }) => operatorRow(app, orders, id),
  );
  const form = spawnForm(app, orders, chatId);
  const memory = button('wide', () => openMemory(app, chatId), 'Project memory');
  const speech = speechChoice(app);
  show(form.node, chatId !== '' && can(connection.state, chatId, 'new_chat'));
  show(memory, chatId !== '');

  sheets.open('Drive', {
    node: el(
      'div',
      'form',
      el('div', 'menu', power.node, el('p', 'note', ABOUT)),
      rows,
      outcome,
      form.node,
      memory,
      speech.node,
    ),
    update() {
      const live = connection.drive?.operators.filter(isLive) ?? [];
      power.update(connection.drive?.isOn === true);
      show(rows, live.length > 0);
      list(live);
      show(outcome, outcome.textContent !== '');
      form.update();
      speech.update();
    },
  });
}

/**
 * @param {App} app
 * @param {Orders} orders
 * @param {string} name The operator's id.
 * @returns {View<Operator>}
 */
function operatorRow(app, orders, name) {
  /** @type {Operator} */
  let operator;
  let isDismissing = false;
  const [title, facts, task] = [el('span', 'row-title'), el('p', 'note'), el('p', 'row-line')];
  const open = button('small', () => orders.give({ action: 'switch', name }), 'Switch');
  const pause = button('small', () =>
    orders.give({ action: operator.status === 'paused' ? 'resume' : 'pause', name }),
  );
  const screen = button('small', () => openAgentScreen(app, operator.chatId, operator.name), 'Activity');
  const dismiss = button('small', () => {
    isDismissing = !isDismissing;
    app.render();
  });
  const confirm = armedButton(
    'small caution',
    () => orders.give({ action: 'dismiss', name }),
    'Stop and dismiss, with its children',
  );
  const merges = el('div', 'chips');
  const mergeList = keyedList(
    merges,
    (/** @type {Operator} */ { id }) => id,
    (target) => {
      const merge = armedButton(
        'small',
        () => orders.give({ action: 'merge', name, target: target.id }),
        `Merge into ${target.name}`,
      );
      return { node: merge.node, update: () => merge.update({ isBlocked: orders.isBusy }) };
    },
  );
  const chips = el('div', 'chips', open, pause, screen, dismiss, confirm.node);

  return {
    node: el('li', 'row operator', el('div', 'row-body', title, facts, task, chips, merges)),
    update(current) {
      operator = current;
      const { project, status, role, preset } = operator;
      const others = app.connection.drive?.operators.filter(
        (other) => other.id !== name && other.project === project,
      );
      setText(title, operator.name);
      setText(facts, [project, status, role, preset].filter(Boolean).join(' · '));
      showText(task, operator.task);
      setText(pause, status === 'paused' ? 'Resume' : 'Pause');
      setText(dismiss, isDismissing ? 'Keep' : 'Dismiss');
      for (const node of [open, pause]) showPending(node, false, orders.isBusy);
      show(chips, status !== 'starting');
      show(confirm.node, isDismissing);
      confirm.update({ isBlocked: orders.isBusy });
      mergeList(status === 'starting' ? [] : (others?.filter(isLive) ?? []));
    },
  };
}

/**
 * @param {App} app
 * @param {Orders} orders
 * @param {string} chatId
 * @returns {View}
 */
function spawnForm({ render, sessionStore }, orders, chatId) {
  let isReadonly = false;
  const box = el(
    'textarea',
    { rows: '2', 'aria-label': 'Task', placeholder: 'A task for a new operator' },
    sessionStore.get('task', ''),
  );
  box.addEventListener('input', () => {
    sessionStore.set('task', box.value);
    render();
  });
  const limit = switchRow('Read-only', (isOn) => {
    isReadonly = isOn;
    render();
  });
  async function spawn() {
    if (
      !(await orders.give({ action: 'spawn', task: box.value, chatId, preset: isReadonly ? 'readonly' : '' }))
    )
      return;
    box.value = '';
    sessionStore.set('task', null);
  }
  const start = button('primary wide', spawn, 'Start an operator');
  return {
    node: el('div', 'menu', box, limit.node, start),
    update() {
      limit.update(isReadonly);
      showPending(start, orders.isBusy, box.value.trim() === '');
    },
  };
}

/**
 * @param {App} app
 * @returns {View}
 */
function speechChoice(app) {
  /** @param {string} verbosity */
  function choose(verbosity) {
    app.store.set('speech', verbosity);
    askForSpeech(app);
    speak();
    // A phone lets a page speak only once it has spoken from a tap.
    if (verbosity !== 'off') speak('Speech is on.');
    app.render();
  }

  const choices = ['off', 'terse', 'normal', 'verbose'].map((value) => ({
    value,
    label: capitalised(value),
  }));
  const label = 'Read aloud on this device, while the page is open';
  const row = choiceRow(label, choose);
  const section = el('div', '', el('p', 'note', label), row.node);
  show(section, 'speechSynthesis' in window);
  return { node: section, update: () => row.update(choices, verbosityOf(app)) };
}
