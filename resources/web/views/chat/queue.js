import { onDemand } from '../on-demand.js';
import { armedButton } from '../common/arming.js';
import { el, setText, show } from '../common/dom.js';

/** @import {App, QueueItem} from '../../types.js' */

/**
 * A prompt in Cursor's own queue, which goes when the agent has finished.
 * @param {App} app
 * @param {string} chatId
 * @returns {import('../common/dom.js').View<QueueItem>}
 */
export function queueItem(app, chatId) {
  const { taps } = app;
  /** @type {QueueItem} */
  let item;
  const handleOf = (/** @type {string} */ type) =>
    item.actions.find((action) => action.type === type)?.selectorPath ?? '';
  const press = (/** @type {string} */ type, /** @type {string} */ done) =>
    taps.press({ selectorPath: handleOf(type) }, done);

  const edit = () =>
    onDemand(
      app,
      () => import('../sheets/queued-prompt.js'),
      (sheet) => sheet.openEditor(app, chatId, item, handleOf('edit')),
    );

  const words = el('p');
  const buttons = {
    edit: armedButton('plain', edit, 'Edit'),
    remove: armedButton('plain', () => press('remove', 'Removed'), 'Remove'),
    send: armedButton('plain', () => press('send', 'Sent'), 'Send now'),
  };
  const controls = Object.values(buttons).map(({ node }) => node);
  return {
    node: el(
      'div',
      { class: 'outgoing', 'data-state': 'in-cursor' },
      el('div', 'bubble', words),
      el('div', 'outgoing-state', el('span', 'receipt', 'Queued in Cursor'), ...controls),
    ),
    update(current) {
      item = current;
      setText(words, item.text);
      const isBlocked = item.actions.some(({ selectorPath }) => taps.isPending(selectorPath));
      for (const [type, view] of Object.entries(buttons)) {
        show(view.node, handleOf(type) !== '');
        view.update({ isPending: taps.isPending(handleOf(type)), isBlocked, target: handleOf(type) });
      }
    },
  };
}
