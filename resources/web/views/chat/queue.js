import { armedButton } from '../kit/arming.js';
import { button, el, setText, show, showText } from '../kit/dom.js';
import { growingBox } from '../kit/parts.js';

/** @import {App, QueueItem} from '../../types.js' */

/**
 * A prompt in Cursor's own queue, which goes when the agent has finished.
 * @param {App} app
 * @param {string} chatId
 * @returns {import('../kit/dom.js').View<QueueItem>}
 */
export function queueItem(app, chatId) {
  const { taps } = app;
  /** @type {QueueItem} */
  let item;
  const handleOf = (/** @type {string} */ type) =>
    item.actions.find((action) => action.type === type)?.selectorPath ?? '';
  const press = (/** @type {string} */ type, /** @type {string} */ done) =>
    taps.press({ selectorPath: handleOf(type) }, done);

  const words = el('p');
  const buttons = {
    edit: armedButton('plain', () => openEditor(app, chatId, item, handleOf('edit')), 'Edit'),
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
        view.update({ isPending: taps.isPending(handleOf(type)), isBlocked });
      }
    },
  };
}

/**
 * @param {App} app
 * @param {string} chatId
 * @param {QueueItem} item
 * @param {string} selectorPath
 */
function openEditor({ prompts, scraps, sheets, render }, chatId, item, selectorPath) {
  const key = `edit ${selectorPath}`;
  let text = scraps.get(key, item.text);
  const box = growingBox({ 'aria-label': 'Queued prompt', rows: '3' });
  const problem = el('p', { class: 'error', role: 'alert', hidden: '' });
  const save = button('primary wide', replace, 'Save');

  function replace() {
    const reason = prompts.replaceQueued({ chatId, text, selectorPath });
    showText(problem, reason);
    if (reason) return;
    scraps.set(key, null);
    sheets.close();
  }

  box.node.addEventListener('input', () => {
    text = box.node.value;
    scraps.set(key, text);
    render();
  });
  sheets.open('Edit queued prompt', {
    node: el('div', 'form', box.node, el('p', 'note', 'It goes to the end of the queue.'), problem, save),
    update() {
      box.update(text);
      save.disabled = text.trim() === '' || text === item.text;
    },
  });
}
