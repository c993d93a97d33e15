import { onDemand } from '../on-demand.js';
import { armedButton } from '../common/arming.js';
import { button, el, redrawn, setText, show } from '../common/dom.js';
import { icon } from '../common/icons.js';

/** @import {App, Plan, Todo} from '../../types.js' */
/** @import {View} from '../common/dom.js' */

/**
 * A plan, or a to-do list.
 * @param {App} app
 * @param {string} chatId
 * @returns {View<Plan>}
 */
export function planCard(app, chatId) {
  const { taps } = app;
  /** @type {Plan} */
  let plan;
  const buildAction = () => plan.actions?.find(({ type }) => type === 'build');

  const summary = redrawn(el('div', 'plan-summary'), drawSummary);
  const view = button(
    'plain',
    () =>
      onDemand(
        app,
        () => import('../sheets/plan.js'),
        (sheet) => sheet.openPlan(app, chatId, plan),
      ),
    'View Plan',
  );
  const modelName = el('span');
  const chooseModel = () =>
    onDemand(
      app,
      () => import('../sheets/pickers.js'),
      (sheet) => sheet.openModels(app, chatId, { id: plan.id, model: () => plan.model ?? '' }),
    );
  const model = button('pill', chooseModel, el('span', 'unseen', 'Plan’s model: '), modelName, icon('open'));
  const build = armedButton(
    'primary',
    () => {
      const action = buildAction();
      if (action) taps.press(action, 'Build started');
    },
    'Build',
  );
  const row = el('div', 'plan-actions', view, model, build.node);

  return {
    node: el('div', 'card plan', summary.node, row),
    update(current) {
      plan = current;
      const action = buildAction();
      summary.update(plan);
      show(row, plan.title !== '');
      setText(modelName, plan.model ?? '');
      show(model, Boolean(plan.model));
      show(build.node, action !== undefined);
      if (action)
        build.update({ isPending: taps.isPending(action.selectorPath), target: action.selectorPath });
    },
  };
}

/** @param {Plan} plan */
function drawSummary({ label, title, description, todos = [], todosCompleted, todosTotal }) {
  const hidden = todosTotal - todos.length;
  const bar = el('progress', {
    max: String(todosTotal),
    value: String(todosCompleted),
    'aria-label': 'To-dos done',
  });
  return [
    el(
      'div',
      '',
      title && label && el('p', 'note file-name', label),
      el('p', 'card-title', title || label || 'To-dos'),
    ),
    description && el('p', 'plan-description', description),
    todos.length > 0 && el('div', { class: 'todo-scroller', tabindex: '0' }, todoList(todos)),
    todos.length > 0 && hidden > 0 && el('p', 'note', `${hidden} more`),
    todosTotal > 0 && el('div', 'progress', bar, el('span', 'note', `${todosCompleted}/${todosTotal}`)),
  ];
}

/** @param {Todo[]} todos */
export function todoList(todos) {
  const item = (/** @type {Todo} */ { text, status }) =>
    el(
      'li',
      { 'data-status': status },
      el('span', { class: 'todo-dot', role: 'img', 'aria-label': status.replace('_', ' ') }),
      el('span', '', text),
    );
  return el('ul', 'todos', ...todos.map(item));
}
