import { button, el, keyedList, setAttribute, setText, show } from '../common/dom.js';
import { Fetched } from '../../state/fetched.js';
import { icon } from '../common/icons.js';
import { blankSlate, exactText } from '../common/parts.js';
import { switchRow } from '../common/switch-row.js';

/** @typedef {{preset: string, canAutoApprove: boolean, autoApprove: boolean, rules: string[]}} Guard */

const PRESETS = [
  ['readonly', 'Read-only: block writes'],
  ['standard', 'Standard'],
  ['full', 'Full: do not log network use'],
];
const REACH =
  'A preset binds Cursor only where it asks you, or calls our hook. This is a guard rail, not a sandbox.';
const OFFER = 'Requests get “Allow from now on”. The agent can change what a script such as npm test runs.';
const NO_FOLDER =
  'This project’s folder is not known, or is on another computer, so it has no auto-approval.';

/**
 * A chat's preset, and its project's auto-approval.
 * @param {import('../../types.js').App} app
 * @param {string} chatId
 */
export function openGuard({ notices, api, render, sheets }, chatId) {
  /** @type {Fetched<Guard>} */
  const guard = new Fetched(() => api.call('GET', `/api/guard?chatId=${encodeURIComponent(chatId)}`), render);

  /** @param {object} changes */
  async function change(changes) {
    const { ok, error } = await api.call('POST', '/api/guard', { chatId, ...changes });
    if (!ok) notices.fail(error ?? 'That did not work.');
    guard.load();
  }

  /** @param {string} rule */
  function ruleRow(rule) {
    const remove = button('small', () => change({ removeRule: rule }), 'Remove');
    return {
      node: el('li', 'row', el('p', 'row-body event-detail', ...exactText(rule)), remove),
      update() {},
    };
  }

  const presets = PRESETS.map(([preset, label]) => {
    const node = button('menu-row', () => change({ preset }), el('span', '', label), icon('check'));
    node.setAttribute('role', 'radio');
    return { preset, node };
  });
  const power = switchRow('Auto-approval in this project', (autoApprove) => change({ autoApprove }));
  const about = el('p', 'note');
  const rows = el('ul', { class: 'rows', 'aria-label': 'Allowed commands' });
  const rules = keyedList(rows, String, ruleRow);
  const group = el(
    'div',
    { role: 'radiogroup', 'aria-label': 'Preset of this chat' },
    ...presets.map(({ node }) => node),
  );
  const body = el('div', '', group, el('p', 'note', REACH), el('div', 'toggles', power.node, about, rows));
  const blank = blankSlate('shield', guard.load);

  guard.load();
  sheets.open('Guard', {
    node: el('div', 'menu', body, blank.node),
    update() {
      const { data } = guard;
      show(body, data !== undefined);
      blank.update(guard.blank('The guard could not be read'));
      if (!data) return;
      for (const { preset, node } of presets)
        setAttribute(node, 'aria-checked', String(preset === data.preset));
      show(power.node, data.canAutoApprove);
      power.update(data.autoApprove);
      setText(about, data.canAutoApprove ? OFFER : NO_FOLDER);
      rules(data.rules);
    },
  });
}
