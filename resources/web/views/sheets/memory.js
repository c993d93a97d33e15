import { button, el, show, showPending, showText } from '../common/dom.js';
import { Fetched } from '../../state/fetched.js';
import { blankSlate } from '../common/parts.js';

const ABOUT = 'Decisions and open items. They go along with each new operator’s task, and each merge.';

/**
 * @param {import('../../types.js').App} app
 * @param {string} chatId Any chat of the project.
 */
export function openMemory({ notices, api, render, sessionStore, sheets }, chatId) {
  const storeKey = `memory ${chatId}`;
  /** @type {Fetched<{text: string}>} */
  const memory = new Fetched(
    () => api.call('GET', `/api/memory?chatId=${encodeURIComponent(chatId)}`),
    render,
  );
  const box = el('textarea', { rows: '8', 'aria-label': 'Memory' });
  box.addEventListener('input', () => sessionStore.set(storeKey, box.value));
  const problem = el('p', { class: 'error', role: 'alert' });

  async function store() {
    showPending(save, true);
    const { ok, error } = await api.call('POST', '/api/memory', { chatId, text: box.value });
    showPending(save, false);
    showText(problem, error);
    if (!ok) return;
    sessionStore.set(storeKey, null);
    sheets.close(content);
    notices.confirm('Memory saved');
  }

  const save = button('primary wide', store, 'Save');
  const form = el('div', 'form', el('p', 'note', ABOUT), box, problem, save);
  const blank = blankSlate('alert', memory.load);
  const content = {
    node: el('div', '', form, blank.node),
    update() {
      if (memory.data && form.hidden) box.value = sessionStore.get(storeKey, memory.data.text);
      show(form, memory.data !== undefined);
      blank.update(memory.blank('The memory could not be read'));
    },
  };
  show(problem, false);
  memory.load();
  sheets.open('Project memory', content);
}
