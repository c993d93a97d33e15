import { capitalised } from '../words.js';
import { button, el, keyedList, setAttribute, show, showPending } from '../common/dom.js';
import { Fetched } from '../../state/fetched.js';
import { icon } from '../common/icons.js';
import { blankSlate } from '../common/parts.js';
import { switchRow } from '../common/switch-row.js';

/** @import {App, Choice, Picker, Toggle} from '../../types.js' */

/**
 * @param {App} app
 * @param {string} chatId
 */
export function openModes(app, chatId) {
  const mode = () => app.connection.state.mode;
  openPicker(app, 'mode', { chatId }, mode, ({ id }) => id === mode().current);
}

/**
 * @param {App} app
 * @param {string} chatId
 * @param {{id: string, model: () => string}} [plan] To choose the model that builds it, not the chat's.
 */
export function openModels(app, chatId, plan) {
  const model = () => app.connection.state.model;
  const isCurrent = (/** @type {Choice} */ { id, label }) =>
    plan ? label === plan.model() : label === model().current || id === model().currentId;
  openPicker(app, 'model', { chatId, planId: plan?.id }, model, isCurrent);
}

/**
 * Lists what Cursor's own menu offers now. What it offered last time shows meanwhile.
 * @param {App} app
 * @param {'mode' | 'model'} kind
 * @param {{chatId: string, planId?: string}} target
 * @param {() => Picker} picker
 * @param {(choice: Choice) => boolean} isCurrent
 */
function openPicker({ connection, queries, render, sheets, taps }, kind, target, picker, isCurrent) {
  const listing = new Fetched(() => queries.ask(`list_${kind}s`, target), render);
  const subject = `${kind} ${target.chatId}`;
  let tapped = '';

  /**
   * @param {string} key
   * @param {string} name
   * @param {Record<string, unknown>} fields
   * @param {string} [done]
   */
  function send(key, name, fields, done) {
    tapped = key;
    return taps.send({ subject, name, payload: { ...target, ...fields }, done });
  }

  /**
   * @param {HTMLButtonElement} node
   * @param {string} key
   * @param {boolean} isOn
   */
  function showRow(node, key, isOn) {
    setAttribute(node, 'aria-checked', String(isOn));
    showPending(node, taps.isPending(subject) && tapped === key, taps.isPending(subject));
  }

  /** @param {Choice} choice */
  function choiceRow(choice) {
    const { id, label } = choice;
    const choose = async () => {
      if (
        isCurrent(choice) ||
        (await send(id, `set_${kind}`, { [`${kind}Id`]: id }, `${capitalised(kind)}: ${label}`))
      )
        sheets.close(content);
    };
    const node = button('menu-row', choose, el('span', '', label), icon('check'));
    node.setAttribute('role', 'radio');
    return { node, update: () => showRow(node, id, isCurrent(choice)) };
  }

  /** @param {Toggle} toggle */
  function toggleRow({ label }) {
    const { node } = switchRow(label, (on) => send(label, 'set_model_toggle', { label, on }));
    return { node, update: (/** @type {Toggle} */ { isOn }) => showRow(node, label, isOn) };
  }

  const title = target.planId ? 'Model for this plan' : capitalised(kind);
  const choices = el('div', { role: 'radiogroup', 'aria-label': title });
  const toggles = el('div', 'toggles');
  const choiceList = keyedList(choices, ({ id, label }) => `${id} ${label}`, choiceRow);
  const toggleList = keyedList(toggles, ({ label }) => label, toggleRow);
  const blank = blankSlate('alert', listing.load);
  const content = {
    node: el('div', 'menu', choices, toggles, blank.node),
    update() {
      // The state would now describe another chat's menu.
      if (connection.state.activeChatId !== target.chatId) sheets.close(content);
      const { available, toggles: offered = [] } = picker();
      const isListed = available.length > 0 && !listing.failure;
      choiceList(available);
      toggleList(target.planId ? [] : offered);
      show(choices, available.length > 0);
      blank.update(
        isListed
          ? undefined
          : (listing.blank('Cursor’s menu could not be read') ?? { title: 'Nothing to choose' }),
      );
    },
  };
  listing.load();
  sheets.open(title, content);
}
