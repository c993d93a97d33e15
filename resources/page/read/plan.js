// Plans and to-do lists.
import { captionOf, linesOf, outermost, phraseOf, phrasesOf, selfOrInside } from '../dom.js';
import { css, findPreferred } from '../vocabulary.js';
import { labelledButtons, withLabel } from './buttons.js';
import { onlyButton } from './button-group.js';

/** @param {Element} todo */
function statusOf(todo) {
  if (selfOrInside(todo, css('todo.completed'))) return 'completed';
  if (selfOrInside(todo, css('todo.cancelled'))) return 'cancelled';
  return selfOrInside(todo, css('todo.inProgress')) ? 'in_progress' : 'pending';
}

/** @param {Element} root */
function readTodos(root) {
  const items = outermost(root, css('todo.item')).filter((item) => !selfOrInside(item, css('todo.more')));
  const todos = items.map((item) => ({
    text: phraseOf(findPreferred(item, 'todo.text') ?? item),
    status: statusOf(item),
  }));
  const hidden = parseInt(phraseOf(root.querySelector(css('todo.more'))), 10) || 0;
  const progress = /(\d+)\s*(?:of|\/)\s*(\d+)/.exec(phraseOf(root.querySelector(css('plan.progress'))));
  return {
    todos,
    todosCompleted: progress
      ? Number(progress[1])
      : todos.filter(({ status }) => status === 'completed').length,
    todosTotal: progress ? Number(progress[2]) : todos.length + hidden,
  };
}

/** @param {Element} trigger */
export const modelNameOf = (trigger) => captionOf(findPreferred(trigger, 'model.triggerText') ?? trigger);

/**
 * @param {Element} part
 * @returns Null unless it is a plan, a started plan or a to-do list.
 */
export function readPlan(part) {
  const buttons = labelledButtons(part, css('button.any', 'plan.button'));
  const view = withLabel(buttons, 'label.viewPlan');
  if (view.length === 0 && !selfOrInside(part, css('plan.card', 'plan.started', 'todo.list'))) return null;

  const prose = part.querySelector(css('assistant.prose'));
  const besides = css('button.any', 'assistant.prose', 'todo.item');
  const titleElement = findPreferred(part, 'plan.title');
  // The newest cards name none of their parts. Their header ends in the title.
  const title = titleElement
    ? phraseOf(titleElement)
    : (view.length > 0 && phrasesOf(part, besides).at(-1)?.text) || '';
  const description = prose ? linesOf(prose).trim() : '';
  const trigger = part.querySelector(css('model.trigger'));
  const offered = [
    ...onlyButton('view_plan', view),
    ...onlyButton('build', withLabel(buttons, 'label.build')),
  ];
  return {
    type: 'plan',
    label: phraseOf(findPreferred(part, 'plan.label')),
    title,
    description,
    model: trigger ? modelNameOf(trigger) : '',
    ...readTodos(part),
    offer:
      offered.length > 0 ? { kind: 'plan', description: title, text: description, buttons: offered } : null,
  };
}
