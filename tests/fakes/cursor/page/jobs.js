// Subagents and background terminals.
import { updateChat, updateRow } from './chats.js';
import { control } from './controls.js';
import { h, icon } from './dom.js';
import { generationIs } from './state.js';

function summary(jobs) {
  const count = (kind, noun, suffix = '') => {
    const { length } = jobs.filter((job) => job.kind === kind);
    return length && `${length} ${noun}${length === 1 ? '' : 's'}${suffix}`;
  };
  return [count('subagent', 'subagent', ' running'), count('shell', 'background terminal')]
    .filter(Boolean)
    .join(', ');
}

export function jobList(chat) {
  if (!chat.jobs.length) return null;
  const name = '.composer-toolbar-background-job';
  const row = (job) => {
    const act = () => updateChat(chat, { jobs: chat.jobs.filter(({ id }) => id !== job.id) });
    return h(
      `${name}-item`,
      job.kind === 'shell' && h(`span${name}-shell-icon`),
      h(`span${name}-item-text`, job.title),
      control(h(`${name}-item-stop`, icon('debug-stop')), { label: job.title, control: 'job-stop', act }),
    );
  };
  const header = h('.composer-toolbar-section-header', h('span', summary(chat.jobs)));
  return [
    control(header, { control: 'jobs-header', act: () => updateChat(chat, { jobsOpen: !chat.jobsOpen }) }),
    chat.jobsOpen && chat.jobs.map(row),
  ];
}

export function subagentCard(row) {
  const act = () => updateRow(row.id, { running: false });
  const stop = (element) =>
    row.running && control(element, { label: row.title, control: 'job-stop', row, act });
  const status = h(
    `span.ui-subagent-status-indicator${row.running ? '.ui-subagent-status-indicator--running-loader' : ''}`,
  );
  if (!generationIs('G4')) {
    return h(
      '.subagent-task-card',
      status,
      h('span.subagent-task-card-title', row.title),
      h('span.ui-9x2mq0d', row.model),
      stop(h('button.task-subagent-header-pill-button--stop', 'Stop')),
    );
  }
  return h(
    'div',
    { 'data-subagent-task-card': '' },
    h(
      'div',
      { 'data-subagent-task-card-header': '' },
      status,
      h('span', row.title),
      h('span.ui-9x2mq0d', { 'data-subagent-task-model': '' }, row.model),
      stop(h('button', { 'data-subagent-task-action': 'stop' }, 'Stop')),
    ),
  );
}
