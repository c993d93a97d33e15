import { newCommandId } from '../../net/command-id.js';
import { LONG_TIMEOUT_MS } from '../../net/api.js';
import { armedButton } from '../common/arming.js';
import { choiceRow } from '../common/choice-row.js';
import { button, el, setText, show, showPending, showText } from '../common/dom.js';

/** @import {App} from '../../types.js' */
/** @import {Preset, Team} from './types.js' */

const CREATING =
  'Its folders and role files are written into the project, and each role gets a chat with a first prompt. No file is replaced.';

/** @param {string[]} values */
const asChoices = (values) => values.map((value) => ({ value, label: value }));

/**
 * @param {App} app
 * @param {Team} team
 */
export function openTaskForm({ notices, api, render, sessionStore, sheets }, team) {
  const order = { recipient: team.leader ?? '', priority: 'P1' };
  // A second try of the same task keeps its id, so that a lost answer writes no second file.
  let commandId = newCommandId();
  let isPending = false;

  /** @param {Partial<typeof order>} change */
  function edit(change) {
    Object.assign(order, change);
    commandId = newCommandId();
    sessionStore.set('newTask', box.value);
    render();
  }

  async function write() {
    isPending = true;
    render();
    const { ok, error } = await api.call('POST', '/api/patrol/task', {
      ...order,
      teamId: team.id,
      text: box.value,
      commandId,
    });
    isPending = false;
    showText(failure, error);
    if (ok) {
      sessionStore.set('newTask', null);
      notices.confirm('Task added');
      sheets.close(content);
    }
    render();
  }

  const box = el(
    'textarea',
    { rows: '5', 'aria-label': 'Task', placeholder: 'What is to be done?' },
    sessionStore.get('newTask', ''),
  );
  box.addEventListener('input', () => edit({}));
  const recipient = choiceRow('Recipient', (value) => edit({ recipient: value }));
  const priority = choiceRow('Priority', (value) => edit({ priority: value }));
  const failure = el('p', { class: 'error', role: 'alert', hidden: '' });
  const add = button('primary wide', write, 'Add the task');
  const content = {
    node: el('div', 'form', box, recipient.node, priority.node, failure, add),
    update() {
      recipient.update(asChoices((team.roles ?? []).map(({ role }) => role)), order.recipient);
      priority.update(asChoices(['P0', 'P1', 'P2']), order.priority);
      showPending(add, isPending, box.value.trim() === '');
    },
  };
  sheets.open('New task', content);
}

/**
 * @param {App} app
 * @param {Team} team
 * @param {Preset[]} presets
 */
export function openTeamForm(app, team, presets) {
  let [preset] = presets;
  let isPending = false;

  async function create() {
    isPending = true;
    app.render();
    const { ok, data, error } = await app.api.call(
      'POST',
      '/api/patrol/team',
      {
        teamId: team.id,
        preset: preset.id,
      },
      LONG_TIMEOUT_MS,
    );
    isPending = false;
    showText(outcome, ok ? data.message : error);
    show(confirm.node, !ok);
    app.render();
  }

  const kinds = choiceRow('Kind of team', (value) => {
    preset = presets.find(({ id }) => id === value) ?? preset;
    app.render();
  });
  const roles = el('p');
  const outcome = el('p', { class: 'note lines', role: 'status' });
  const confirm = armedButton('primary wide', create, 'Create it');
  app.sheets.open(`A team for ${team.project}`, {
    node: el('div', 'form', kinds.node, roles, el('p', 'note', CREATING), outcome, confirm.node),
    update() {
      kinds.update(
        presets.map(({ id, name }) => ({ value: id, label: name })),
        preset.id,
      );
      setText(roles, preset.roles.join(' · '));
      confirm.update({ isPending });
    },
  });
}
