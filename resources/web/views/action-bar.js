import { isLasting, isRefusal } from '../requests.js';
import { button, el, keyedList, showText } from './dom.js';

/** @import {Taps} from '../taps.js' */
/** @import {Action} from '../types.js' */
/** @import {View} from './dom.js' */

// Long enough that a finger already on its way does not land on something unread.
const ARM_DELAY_MS = 500;

/**
 * A request's buttons. Each is made for one handle, so a changed request gets new ones, disarmed, and
 * loses a confirmation that was under way.
 * @param {Taps} taps
 * @returns {View<Action[]>}
 */
export function actionBar(taps) {
  const row = el('div', 'buttons');
  const apart = el('div', 'lasting');
  const progress = el('p', 'note pending');
  progress.setAttribute('role', 'status');
  let busy = false;

  const keyOf = (/** @type {Action} */ action) => `${action.selectorPath} ${action.label}`;
  const press = (/** @type {Action} */ { selectorPath }) =>
    taps.send(selectorPath, 'click_action', { selectorPath });

  const oneOffList = keyedList(row, keyOf, (action) => {
    const view = armedButton(action.label, () => press(action), isRefusal(action) ? '' : 'primary');
    return {
      node: view.node,
      update: (/** @type {Action} */ { disabled = false }) => view.update(busy || disabled),
    };
  });
  const lastingList = keyedList(apart, keyOf, (action) => {
    const view = confirmedButton(action.label, () => press(action));
    return { node: view.node, update: () => view.update(busy) };
  });

  return {
    node: el('div', 'actions', row, apart, progress),
    update(actions) {
      busy = actions.some(({ selectorPath }) => taps.isPending(selectorPath));
      const oneOff = actions.filter((action) => !isLasting(action));
      // Whatever Cursor's order, no is always on the left and yes on the right.
      oneOffList(oneOff.sort((a, b) => Number(isRefusal(b)) - Number(isRefusal(a))));
      lastingList(actions.filter(isLasting));
      showText(progress, busy ? 'Waiting for Cursor…' : '');
    },
  };
}

/**
 * @param {string} label
 * @param {() => void} onPress
 * @returns {View<boolean>} Takes whether the request is being answered.
 */
export function armedButton(label, onPress, className = '') {
  const node = button(label, onPress, className);
  let armed = false;
  let busy = false;
  const update = (/** @type {boolean} */ nowBusy) => {
    busy = nowBusy;
    node.disabled = busy || !armed;
  };
  update(busy);
  setTimeout(() => {
    armed = true;
    update(busy);
  }, ARM_DELAY_MS);
  return { node, update };
}

/**
 * @param {string} label
 * @param {() => void} onConfirm
 * @returns {View<boolean>}
 */
function confirmedButton(label, onConfirm) {
  const question = el('div', 'confirmation');
  const close = () => question.replaceChildren();
  const opener = armedButton(label, ask, 'quiet');

  function ask() {
    const confirm = armedButton('Confirm', onConfirm, 'caution');
    question.replaceChildren(
      el('p', 'warning', 'This also applies to later requests: Cursor may not ask you again.'),
      el('div', 'buttons', button('Cancel', close), confirm.node),
    );
    question.scrollIntoView({ block: 'nearest' });
  }

  return {
    node: el('div', '', opener.node, question),
    update(busy) {
      opener.update(busy);
      if (busy) close();
    },
  };
}
