import { todoList } from '../cards/plan.js';
import { prose } from '../cards/prose.js';
import { el, redrawn } from '../common/dom.js';
import { Fetched } from '../../state/fetched.js';
import { blankSlate } from '../common/parts.js';

/** @import {App, CodeBlock, Plan, Todo} from '../../types.js' */

/**
 * The plan's file, or failing that what its card says.
 * @param {App} app
 * @param {string} chatId
 * @param {Plan} plan
 */
export function openPlan(app, chatId, plan) {
  /** @type {Fetched<{overview: string, html: string, codeBlocks: CodeBlock[], todos: Todo[]}>} */
  const file = new Fetched(() => app.queries.ask('get_plan', { chatId, planId: plan.id }), app.render);
  const blank = blankSlate('alert', file.load);
  const body = prose(app);
  const overview = redrawn(el('div'), (/** @type {string | undefined} */ text) => [
    text && el('p', 'lead', text),
  ]);
  const todos = redrawn(el('div'), (/** @type {Todo[] | undefined} */ list) =>
    list?.length ? [el('h3', 'section-title', 'To-dos'), todoList(list)] : [],
  );
  const content = {
    node: el('div', 'full-plan', overview.node, body.node, todos.node, blank.node),
    update() {
      blank.update(file.blank('Only the plan’s card can be shown'));
      overview.update(file.data?.overview || plan.description);
      todos.update(file.data?.todos.length ? file.data.todos : plan.todos);
      if (file.data) body.update(file.data);
    },
  };
  file.load();
  app.sheets.open(plan.title, content, { isFull: true });
}
