import { armedButton } from '../common/arming.js';
import { el, keyedList } from '../common/dom.js';

/** @import {Action, App} from '../../types.js' */

/**
 * The answers to an agent's own question: its options, and a box for any other.
 * @param {App} app
 * @returns {import('../common/dom.js').View<Action[]>}
 */
export function ownAnswers({ sessionStore, taps }) {
  /** @param {Action} action */
  function answerRow({ label, selectorPath, takesText }) {
    const storeKey = `answer ${selectorPath}`;
    const box =
      takesText &&
      el('input', { 'aria-label': label, placeholder: label, value: sessionStore.get(storeKey, '') });
    if (box) box.addEventListener('input', () => sessionStore.set(storeKey, box.value));
    async function answer() {
      const payload = { selectorPath, text: box ? box.value : '' };
      if (await taps.send({ subject: selectorPath, name: 'answer_question', payload, done: 'Answered' }))
        sessionStore.set(storeKey, null);
    }
    const press = armedButton(box ? '' : 'wide', answer, box ? 'Answer' : label);
    return {
      node: el('div', 'answer', box, press.node),
      update: () => press.update({ isPending: taps.isPending(selectorPath) }),
    };
  }

  const node = el('div', 'answers');
  return { node, update: keyedList(node, ({ selectorPath }) => selectorPath, answerRow) };
}
