import { screenFrame, sectionTabs, topBar } from '../frame.js';
import { choiceRow } from '../common/choice-row.js';
import { button, el, keyedList, show, showText } from '../common/dom.js';
import { Fetched, onEachChange } from '../../state/fetched.js';
import { blankSlate } from '../common/parts.js';
import { switchRow } from '../common/switch-row.js';
import { openTaskForm, openTeamForm } from '../tasks/forms.js';
import { taskRow } from '../tasks/task-row.js';
import { patrolReport } from '../tasks/report.js';

/** @import {App} from '../../types.js' */
/** @import {TaskFile, Preset, Team} from '../tasks/types.js' */

const ABOUT =
  'Chats titled 01-PM, 02-DEV and so on hand each other work through files. Patrol wakes the one that a file is for.';
const DEGRADED =
  'Degraded: patrol goes by OCR, which is slower and works only while nobody uses the computer.';
const NO_PROJECT = {
  title: 'No project to patrol',
  detail: 'Patrol needs a project in Cursor with a folder on the computer or in WSL.',
};

/**
 * One team at a time: its patrol, its tasks, and how that is going.
 * @param {App} app
 */
export function tasksScreen(app) {
  const { connection, notices, api, render, sessionStore } = app;
  /** @type {Fetched<{teams: Team[], presets: Preset[]}>} */
  const patrol = new Fetched(() => api.call('GET', '/api/patrol'), render);
  const reloadOn = onEachChange(patrol.load);
  const teams = () => patrol.data?.teams ?? [];
  const shown = () => teams().find(({ id }) => id === sessionStore.get('team', '')) ?? teams()[0];

  const projects = choiceRow('Project', (id) => {
    sessionStore.set('team', id);
    render();
  });
  const power = switchRow('Patrol', async (enabled) => {
    const { ok, error } = await api.call('POST', '/api/patrol', { teamId: shown().id, enabled });
    if (!ok) notices.fail(error ?? 'That did not work.');
    patrol.load();
  });
  const cast = el('p', 'note');
  const degraded = el('p', 'warning', DEGRADED);
  const create = button(
    'wide',
    () => openTeamForm(app, shown(), patrol.data?.presets ?? []),
    'Create a team',
  );
  const add = button('primary wide', () => openTaskForm(app, shown()), 'New task');
  const rows = el('ul', { class: 'rows', 'aria-label': 'Tasks' });
  const list = keyedList(
    rows,
    (/** @type {TaskFile} */ { path }) => path,
    () => taskRow(app, () => shown().id),
  );
  const report = patrolReport(app);
  const body = el(
    'div',
    'form tasks',
    projects.node,
    el('div', 'menu', power.node, cast),
    degraded,
    create,
    add,
    rows,
    report.node,
  );
  const blank = blankSlate('jobs', patrol.load);
  const top = topBar(app);
  const tabs = sectionTabs(app, 'tasks');
  const frame = screenFrame(app, { bar: [top.node], content: [body, blank.node], footer: tabs.node });

  /** @param {Team} team */
  function showTeam(team) {
    const { roles = [], tasks = [], otherFiles = [] } = team;
    projects.update(
      teams().length > 1 ? teams().map(({ id, project }) => ({ value: id, label: project })) : [],
      team.id,
    );
    show(projects.node, teams().length > 1);
    power.update(team.isOn);
    showText(cast, roles.map(({ title }) => title).join(' · ') || ABOUT);
    show(degraded, team.isDegraded === true);
    show(create, team.windowId !== '' && roles.every(({ chatId }) => !chatId));
    show(add, roles.length > 0);
    show(rows, tasks.length + otherFiles.length > 0);
    list([...tasks, ...otherFiles]);
    report.update(team);
  }

  return {
    node: frame.node,
    update() {
      const { link, patrolChanges, state } = connection;
      const sites = new Set([
        ...state.windows.map(({ id }) => id),
        ...state.chats.map(({ project }) => project),
      ]);
      reloadOn([link === 'online', patrolChanges, ...sites].join());
      const team = shown();
      top.update({ title: team ? `Tasks in ${team.project}` : 'Tasks' });
      show(body, team !== undefined);
      if (team) showTeam(team);
      blank.update(patrol.blank('The tasks could not be listed') ?? (team ? undefined : NO_PROJECT));
      tabs.update();
      frame.update();
    },
  };
}
