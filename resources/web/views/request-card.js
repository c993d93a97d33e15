import { revealInvisible } from '../invisible.js';
import { actionBar } from './action-bar.js';
import { el, show, showText } from './dom.js';

/**
 * @param {import('../taps.js').Taps} taps
 * @returns {import('./dom.js').View<import('../requests.js').Request>}
 */
export function requestCard(taps) {
  const heading = el('p', 'card-heading');
  const body = el('pre', 'command');
  const size = el('p', 'note');
  const caution = el('p', 'warning');
  const hint = el('p', 'note', 'This cannot be answered from here right now. Open it in Cursor.');
  const bar = actionBar(taps);
  /** @type {string | undefined} */
  let shownCommand;

  /** @param {string} command */
  function showCommand(command) {
    shownCommand = command;
    const parts = revealInvisible(command);
    body.replaceChildren(...parts.map(({ text, invisible }) => (invisible ? el('mark', '', text) : text)));
    show(body, command !== '');
    // Blank lines could push the start of a command out of sight of its buttons.
    const lines = command.split('\n').length;
    showText(size, lines > 1 ? `${lines} lines` : '');
  }

  return {
    node: el('div', 'card request', heading, body, size, caution, hint, bar.node),
    update({ description, command = '', warning, actions }) {
      showText(heading, description || (command ? 'Run this command?' : 'The agent is waiting for you'));
      if (command !== shownCommand) showCommand(command);
      showText(caution, warning);
      show(hint, actions.length === 0);
      bar.update(actions);
    },
  };
}
