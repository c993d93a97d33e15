import { actionBar } from './action-bar.js';
import { el, morph } from './dom.js';

/** @import {Message, Plan} from '../types.js' */

/** @type {Record<string, string | undefined>} */
const MARKS = { completed: '✓', in_progress: '→', cancelled: '✕' };

/**
 * A plan, or a to-do list.
 * @param {import('../taps.js').Taps} taps
 * @returns {import('./dom.js').View<Message>}
 */
export function planCard(taps) {
  const body = el('div', 'plan');
  const bar = actionBar(taps);
  /** @type {Plan | undefined} */
  let shown;
  return {
    node: el('div', 'card', body, bar.node),
    update(plan) {
      if (plan.type !== 'plan') return;
      if (plan !== shown) morph(body, content(plan));
      shown = plan;
      const builds = (plan.actions ?? []).filter(({ type }) => type === 'build');
      // Build is a yes to this plan alone, so it needs no warning about later requests.
      bar.update(builds.map((action) => ({ ...action, type: 'approve' })));
    },
  };
}

/** @param {Plan} plan */
function content({ label, title, description, model, todos = [], todosCompleted, todosTotal }) {
  const line = (/** @type {string} */ className, text = '') => (text ? [el('p', className, text)] : []);
  const items = todos.map(({ text, status }) => {
    const mark = el('span', '', MARKS[status] ?? '○');
    mark.setAttribute('role', 'img');
    mark.setAttribute('aria-label', status.replace('_', ' '));
    return el('li', '', mark, text);
  });
  const facts = [
    todosTotal > 0 && `${todosCompleted} of ${todosTotal} done`,
    todosTotal > todos.length && `${todos.length > 0 ? 'more' : 'list'} in Cursor`,
    model,
  ];
  return el(
    'div',
    '',
    ...line('note', title ? label : ''),
    ...line('card-heading', title || label || 'To-dos'),
    ...line('description', description),
    ...(items.length > 0 ? [el('ul', 'todos', ...items)] : []),
    ...line('note', facts.filter(Boolean).join(' · ')),
  );
}
