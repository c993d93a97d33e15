import { can } from '../../state/status.js';
import { ago } from '../words.js';
import { button, el, redrawn, setAttribute, setText, show, showPending, showText } from '../common/dom.js';
import { Fetched, onEachChange } from '../../state/fetched.js';
import { blankSlate, exactText } from '../common/parts.js';
import { switchRow } from '../common/switch-row.js';

/**
 * As docs/protocol.md has them.
 * @typedef {{status: string, summary: string, output: string, at: string, isOutdated: boolean}} Verdict
 * @typedef {{command: string, isAutomatic: boolean, automaticWarning: string}} CheckCommand
 * @typedef {CheckCommand & {isRunning: boolean, verdict: Verdict | null}} Check
 */

const ABOUT =
  'It runs on your computer, in the project’s folder. It is stored with CursorRemote, where no agent edits it.';

/**
 * The project's check command, and what it last said of this chat's work.
 * @param {import('../../types.js').App} app
 * @param {string} chatId
 */
export function openVerify({ connection, notices, api, render, sheets }, chatId) {
  /** @type {Fetched<Check>} */
  const check = new Fetched(
    () => api.call('GET', `/api/verify?chatId=${encodeURIComponent(chatId)}`),
    render,
  );
  const reloadOn = onEachChange(check.load);
  const box = el('textarea', {
    rows: '2',
    'aria-label': 'Check command',
    placeholder: 'npm test',
    autocapitalize: 'off',
    autocorrect: 'off',
    spellcheck: 'false',
  });
  box.addEventListener('input', render);
  const problem = el('p', { class: 'error', role: 'alert', hidden: '' });

  /**
   * @param {string} route
   * @param {object} [body]
   */
  async function post(route, body) {
    const { ok, error } = await api.call('POST', `/api/verify${route}`, { chatId, ...body });
    showText(problem, error);
    check.load();
    return ok;
  }

  /** @type {string | undefined} As it was when the box was filled, so that another device's change is not undone. */
  let stored;

  async function verify() {
    const command = box.value.trim();
    if (command !== stored && !(await post('/command', { command, isAutomatic: check.data?.isAutomatic })))
      return;
    await post('', { command });
  }

  async function sendEvidence() {
    if (!(await post('/evidence'))) return;
    sheets.close(content);
    notices.confirm('The evidence is on its way');
  }

  const run = button('primary wide', verify);
  const automatic = switchRow('Verify whenever an agent finishes', (isAutomatic) =>
    post('/command', { command: box.value, isAutomatic }),
  );
  const warning = el('p', 'note');
  const summary = el('p', { class: 'card-title verdict', role: 'status' });
  const age = el('p', 'note');
  const output = redrawn(el('pre', 'command'), exactText);
  const send = button('wide', sendEvidence, 'Send to the agent');
  const verdictView = el('div', 'form', summary, age, output.node, send);
  const settings = el('div', 'menu', automatic.node, warning);
  const form = el('div', 'form', el('p', 'note', ABOUT), box, problem, run, verdictView, settings);
  const blank = blankSlate('alert', check.load);
  const content = {
    node: el('div', '', form, blank.node),
    update() {
      reloadOn(JSON.stringify(connection.verdicts[chatId] ?? null));
      const { data } = check;
      show(form, data !== undefined);
      blank.update(check.blank('Nothing can be verified here'));
      if (!data) return;
      if (data.command !== stored) box.value = stored = data.command;
      setText(run, data.isRunning ? 'Verifying…' : 'Verify now');
      showPending(run, data.isRunning, box.value.trim() === '');
      automatic.update(data.isAutomatic);
      automatic.node.disabled = box.value.trim() === '' && !data.isAutomatic;
      setText(warning, data.automaticWarning);
      const { verdict } = data;
      show(verdictView, verdict !== null && !data.isRunning);
      if (!verdict) return;
      setText(summary, verdict.summary);
      setAttribute(summary, 'data-status', verdict.isOutdated ? 'OLD' : verdict.status);
      setText(age, `Checked ${ago(verdict.at)}.${verdict.isOutdated ? ' The agent has worked since.' : ''}`);
      output.update(verdict.output);
      show(output.node, verdict.output !== '');
      show(send, verdict.status === 'FAIL' && !verdict.isOutdated && can(connection.state, chatId, 'prompt'));
    },
  };
  sheets.open('Verify', content);
}
