import { questionnaireCard, questionnaireKey } from '../cards/questionnaire.js';
import { requestCard } from '../cards/request.js';
import { el, keyedList, show, showText } from '../common/dom.js';

/** @import {Request} from '../../state/requests.js' */
/** @import {App} from '../../types.js' */

/**
 * @param {App} app
 * @param {Request} request
 */
export function cardKey({ connection }, request) {
  return `${request.id} ${questionnaireKey(request, connection.state)}`;
}

/**
 * @param {App} app
 * @param {Request} request
 */
export function cardFor(app, request) {
  return questionnaireKey(request, app.connection.state) ? questionnaireCard(app, request) : requestCard(app);
}

/**
 * The approval bar: the request that has waited longest, whole, above the input, where nothing that
 * streams can move it.
 * @param {App} app
 * @returns {import('../common/dom.js').View<{docked?: Request, count: number}>}
 */
export function dock(app) {
  const position = el('p', 'eyebrow');
  const scroller = el('div', { class: 'dock-scroller', tabindex: '0' });
  const hint = el('p', 'dock-hint', 'Scroll to the end to answer');
  const node = el('section', { class: 'dock', 'aria-label': 'Waiting for you' }, position, scroller, hint);
  const list = keyedList(
    scroller,
    // Changed words are read from their start again.
    (/** @type {Request} */ request) => `${cardKey(app, request)} ${request.command ?? request.description}`,
    (request) => {
      scroller.scrollTop = 0;
      return cardFor(app, request);
    },
  );

  function showHint() {
    const buttons = scroller.querySelector('.request .actions');
    show(
      hint,
      buttons !== null &&
        buttons.getBoundingClientRect().bottom - 24 > scroller.getBoundingClientRect().bottom,
    );
  }
  scroller.addEventListener('scroll', showHint, { passive: true });

  return {
    node,
    update({ docked, count }) {
      show(node, docked !== undefined);
      showText(position, count > 1 ? `1 of ${count} waiting` : '');
      list(docked ? [docked] : []);
      showHint();
    },
  };
}
