import { button, el, showText } from '../common/dom.js';
import { growingBox } from '../common/parts.js';

/** @import {App, QueueItem} from '../../types.js' */

/**
 * @param {App} app
 * @param {string} chatId
 * @param {QueueItem} item
 * @param {string} selectorPath
 */
export function openEditor({ prompts, sessionStore, sheets, render }, chatId, item, selectorPath) {
  const key = `edit ${selectorPath}`;
  let text = sessionStore.get(key, item.text);
  const box = growingBox({ 'aria-label': 'Queued prompt', rows: '3' });
  const problem = el('p', { class: 'error', role: 'alert', hidden: '' });
  const save = button('primary wide', replace, 'Save');

  function replace() {
    const reason = prompts.replaceQueued({ chatId, text, selectorPath });
    showText(problem, reason);
    if (reason) return;
    sessionStore.set(key, null);
    sheets.close();
  }

  box.node.addEventListener('input', () => {
    text = box.node.value;
    sessionStore.set(key, text);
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
