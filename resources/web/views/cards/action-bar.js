import { isLasting, isRefusal } from '../../state/requests.js';
import { armedButton } from '../common/arming.js';
import { button, el, keyedList, show } from '../common/dom.js';

/** @import {Action, App} from '../../types.js' */
/** @import {View} from '../common/dom.js' */

/**
 * A request's buttons. Each is made for one handle, so a changed request gets new ones, disarmed, and
 * loses a confirmation that was under way.
 * @param {App} app
 * @returns {View<Action[]>}
 */
export function actionBar({ taps, render }) {
  const row = el('div', 'buttons');
  const apart = el('div', 'lasting');
  const node = el('div', 'actions', apart, row);
  /** @type {Action[]} */
  let actions = [];
  /** @type {string | undefined} The handle that awaits confirmation. */
  let confirming;

  const keyOf = (/** @type {Action} */ action) => `${action.selectorPath} ${action.label}`;
  const press = (/** @type {Action} */ action) => taps.press(action, `${action.label}: done`);
  const stateOf = (/** @type {Action} */ action) => ({
    isPending: taps.isPending(action.selectorPath),
    isBlocked: actions.some(({ selectorPath }) => taps.isPending(selectorPath)),
  });

  /** @param {string} [handle] */
  function askAbout(handle) {
    confirming = handle;
    render();
  }

  /** @param {Action} action */
  function oneOffButton(action) {
    const view = armedButton(isRefusal(action) ? 'reject' : 'approve', () => press(action), action.label);
    return { node: view.node, update: () => view.update(stateOf(action)) };
  }

  /** @param {Action} action */
  function lastingButton(action) {
    const opener = armedButton('lasting-button', () => askAbout(action.selectorPath), action.label);
    const confirm = armedButton('caution', () => press(action).then(() => askAbout()), 'Confirm');
    const warning = `“${action.label}” also applies to later requests: you may not be asked again.`;
    const cancel = button('', askAbout, 'Cancel');
    const question = el(
      'div',
      'confirmation',
      el('p', 'warning', warning),
      el('div', 'buttons', cancel, confirm.node),
    );
    return {
      node: el('div', '', opener.node, question),
      update() {
        const isAsking = confirming === action.selectorPath;
        const isOpening = isAsking && question.hidden;
        show(opener.node, confirming === undefined);
        show(question, isAsking);
        opener.update({ isBlocked: stateOf(action).isBlocked });
        confirm.update(stateOf(action));
        cancel.disabled = stateOf(action).isPending;
        if (isOpening) cancel.focus();
      },
    };
  }

  const oneOffList = keyedList(row, keyOf, oneOffButton);
  const lastingList = keyedList(apart, keyOf, lastingButton);

  return {
    node,
    update(current) {
      actions = current;
      if (!actions.some(({ selectorPath }) => selectorPath === confirming)) confirming = undefined;
      const oneOff = actions.filter((action) => !isLasting(action));
      show(node, actions.length > 0);
      show(row, confirming === undefined);
      // Whatever Cursor's order, no is always on the left and yes on the right.
      oneOffList(oneOff.sort((a, b) => Number(isRefusal(b)) - Number(isRefusal(a))));
      lastingList(actions.filter(isLasting));
    },
  };
}
