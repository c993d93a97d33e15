import { hrefs } from '../../state/router.js';
import { ago } from '../words.js';
import { choiceRow } from '../common/choice-row.js';
import { button, el, keyedList, setText, show, showText } from '../common/dom.js';
import { Fetched, onEachChange } from '../../state/fetched.js';
import { blankSlate, statusLabel } from '../common/parts.js';

/** @typedef {{id: string, title: string, status: string, updatedAt: string}} Run */

const ABOUT =
  'It answers questions and makes changes, with or without Cursor. By default you approve each edit and command.';
const NO_PROJECT = {
  title: 'No project yet',
  detail: 'Open one in Cursor once, or run cursor-remote-cli index in its folder.',
};

/** @type {Record<string, import('../../state/status.js').Status['tone']>} */
const TONES = {
  PASS: 'ok',
  FAIL: 'bad',
  ERROR: 'bad',
  BLOCKED: 'warn',
  INTERRUPTED: 'warn',
  RUNNING: 'busy',
};

/**
 * The built-in agent's runs in one project, and the way to a new one.
 * @param {import('../../types.js').App} app
 */
export function openRuns({ api, render, router, sessionStore, sheets }) {
  /** @type {Fetched<{projects: {folder: string, name: string}[]}>} */
  const agent = new Fetched(() => api.call('GET', '/api/agent'), render);
  const projects = () => agent.data?.projects ?? [];
  const folder = () =>
    (projects().find((one) => one.folder === sessionStore.get('project', '')) ?? projects()[0]).folder;
  /** @type {Fetched<{runs: Run[]}>} */
  const runs = new Fetched(
    () => api.call('GET', `/api/agent/runs?folder=${encodeURIComponent(folder())}`),
    render,
  );
  const reloadOn = onEachChange(() => {
    runs.data = undefined;
    runs.load();
  });
  const problem = el('p', { class: 'error', role: 'alert', hidden: '' });

  async function open(runId = '') {
    const { ok, data, error } = await api.call('POST', '/api/agent/open', { folder: folder(), runId });
    showText(problem, error);
    if (ok) router.go(hrefs.chat(data.chatId));
  }

  /** @param {Run} run */
  function runRow({ id, title, status, updatedAt }) {
    const label = statusLabel();
    label.update({ label: status, tone: TONES[status] ?? 'quiet' });
    const words = el('span', '', title, el('span', 'note run-age', ago(updatedAt)));
    return { node: button('menu-row', () => open(id), words, label.node), update() {} };
  }

  const choices = choiceRow('Project', (chosen) => {
    sessionStore.set('project', chosen);
    render();
  });
  const path = el('p', 'note');
  const rows = el('div', { class: 'menu', role: 'group', 'aria-label': 'Runs' });
  const list = keyedList(rows, (/** @type {Run} */ { id }) => id, runRow);
  const start = button('primary wide', () => open(), 'New run');
  const body = el('div', 'form', el('p', 'note', ABOUT), choices.node, path, problem, start, rows);
  const blank = blankSlate('jobs', agent.load);

  agent.load();
  sheets.open('Built-in agent', {
    node: el('div', '', body, blank.node),
    update() {
      const hasProjects = projects().length > 0;
      show(body, hasProjects);
      blank.update(agent.blank('The projects could not be listed') ?? (hasProjects ? undefined : NO_PROJECT));
      if (!hasProjects) return;
      reloadOn(folder());
      choices.update(
        projects().map((one) => ({ value: one.folder, label: one.name })),
        folder(),
      );
      setText(path, runs.failure?.error ?? folder());
      list(runs.data?.runs ?? []);
    },
  });
}
