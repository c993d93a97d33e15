// Plans and to-do lists.
import { addRows, findRow, updateRow } from './chats.js';
import { control, decoy } from './controls.js';
import { h, icon } from './dom.js';
import { markdown } from './markdown.js';
import { planModelPicker } from './model-menu.js';
import { generationIs, inAgentsWindow, state, view } from './state.js';

const SHOWN_TODOS = 5;

const dashed = (status = 'pending') => status.replace('_', '-');

function expands(element, row) {
  return control(element, {
    control: 'expand',
    row,
    act: () => updateRow(row.id, { expanded: !row.expanded }),
  });
}

function viewButton(row, selector) {
  const label = inAgentsWindow() && generationIs('G4') ? 'Review Plan' : 'View Plan';
  const act = () => {
    state.planTab = row.filename;
    view.chatChanged();
  };
  return control(h(selector, label), { label, control: 'view-plan', row, act });
}

function buildButton(row, selector) {
  const act = () => {
    const { title, todos } = row;
    updateRow(row.id, { built: true });
    addRows(findRow(row.id).chat, [{ kind: 'human', plan: { title, todos } }]);
  };
  return control(h(selector, h('span', 'Build'), h('span.ui-3kbd8xa', ' Ctrl+⏎')), {
    label: 'Build',
    control: 'build',
    row,
    act,
  });
}

function oldPlan(row, description) {
  const name = '.composer-create-plan';
  const shown = row.expanded ? row.todos : row.todos.slice(0, SHOWN_TODOS);
  const more = row.todos.length - shown.length;
  const item = ({ text, status }) =>
    h(
      `${name}-todo-item`,
      h(`span.composer-plan-todo-indicator.composer-plan-todo-indicator-${dashed(status)}`),
      h(`span${name}-todo-content`, text),
    );
  return h(
    `${name}-container`,
    h(`${name}-label`, row.filename),
    h(`${name}-title`, row.title),
    h(`${name}-text`, description),
    shown.map(item),
    more > 0 && expands(h(`${name}-todo-item`, h('span.composer-plan-todo-more-text', `${more} more`)), row),
    h(
      '.ui-6act0wn',
      viewButton(row, `${name}-view-plan-button`),
      generationIs('G1') && planModelPicker(row),
      buildButton(row, `${name}-build-button`),
    ),
  );
}

export function planCard(row) {
  const description = h('.markdown-root', markdown(row.description));
  if (generationIs('G1', 'G2')) return oldPlan(row, description);
  const parts = [
    h(
      '.ui-tool-call-card__header',
      h('span', 'Created Plan'),
      h('span', { 'data-testid': 'composer-plan-filename' }, row.title),
    ),
    h('.ui-tool-call-card__body', description),
  ];
  if (generationIs('G3')) {
    const footer = h('.ui-tool-call-card__footer', viewButton(row, 'button'), buildButton(row, 'button'));
    return h('.ui-tool-call-card', { 'data-tool-call-card-marker': 'root' }, parts, footer);
  }
  const menu = h('button', { 'aria-haspopup': 'menu', 'aria-label': 'Open menu' }, icon('chevron-down'));
  return h(
    'div',
    { 'data-component': 'transcript-card-root' },
    parts,
    h(
      'div',
      { 'data-component': 'transcript-card-footer' },
      inAgentsWindow() && decoy(h('button', 'Minimize plan'), { row }),
      viewButton(row, 'button'),
      !row.built &&
        h(
          'div',
          { 'data-component': 'split-button' },
          buildButton(row, 'button'),
          decoy(menu, { row, label: 'Open menu' }),
        ),
    ),
  );
}

function todoItem({ text, status }) {
  const current = dashed(status) === 'in-progress';
  return h(
    current ? 'li.ui-todo-item' : `li.ui-todo-item.ui-todo-item--${dashed(status)}`,
    h(`span.ui-todo-item__content${current ? '.ui-todo-item__content--in-progress' : ''}`, text),
  );
}

export function todoList(row) {
  return h('.todo-list-container', h('ul', row.todos.map(todoItem)));
}

export function startedPlan(row) {
  const { title, completed = 0, total = 0 } = row.plan;
  const step = (_, index) => ({
    text: `Step ${index + 1}`,
    status: index < completed ? 'completed' : 'pending',
  });
  const todos = row.plan.todos ?? Array.from({ length: total }, step);
  const done = todos.filter(({ status }) => status === 'completed').length;
  const oldItem = ({ text, status }) => h(`.todo-summary-item-content.todo-${dashed(status)}`, text);
  const progress = `${done}${generationIs('G1', 'G2') ? ' of ' : '/'}${todos.length}`;
  return h(
    '.composer-human-message',
    h(
      '.plan-execution-message-content',
      h('span.plan-execution-label', 'Build'),
      ' ',
      h('span.plan-execution-title', title),
    ),
    h(
      'div',
      expands(h('.todo-summary-content.todo-summary-content-clickable', progress), row),
      row.expanded && (generationIs('G1') ? todos.map(oldItem) : h('ul', todos.map(todoItem))),
    ),
  );
}
