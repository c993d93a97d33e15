import { el, showText } from '../common/dom.js';

const PAUSE_MS = 400;
/** What fits in one request of the API, whatever its script. */
const MAX_LENGTH = 2500;

/**
 * The guard's word on a draft, asked for in each pause. It never keeps the draft from being sent.
 * @param {import('../../types.js').App} app
 * @returns {import('../common/dom.js').View<{chatId: string, text: string}>}
 */
export function promptWarning({ connection, api, render }) {
  const node = el('p', { class: 'warning', role: 'status' });
  let judged = '';
  let warning = '';
  let timer = 0;

  /**
   * @param {string} chatId
   * @param {string} text
   */
  async function ask(chatId, text) {
    const { data } = await api.call('POST', '/api/guard/prompt', {
      chatId,
      text: text.slice(0, MAX_LENGTH),
    });
    if (text !== judged) return;
    warning = data?.warning ?? '';
    render();
  }

  return {
    node,
    update({ chatId, text }) {
      if (text !== judged && connection.link === 'online') {
        judged = text;
        clearTimeout(timer);
        if (text) timer = setTimeout(() => ask(chatId, text), PAUSE_MS);
        else warning = '';
      }
      showText(node, text && warning);
    },
  };
}
