import { revealInvisible } from '../invisible.js';
import { actionBar } from './action-bar.js';
import { button, el, morph, show, showText } from './dom.js';
import { codeBlock } from './messages.js';

/** @import {Request} from '../requests.js' */

/**
 * @param {import('./chat-screen.js').App} app
 * @returns {import('./dom.js').View<Request>}
 */
export function requestCard({ connection, taps }) {
  const heading = el('p', 'card-heading');
  const body = el('pre', 'command');
  const diff = el('div');
  const size = el('p', 'note');
  const caution = el('p', 'warning');
  const hint = el('p', 'note', 'This cannot be answered from here right now. Open it in Cursor.');
  const reveal = button('Show in Cursor', () =>
    taps.send('reveal', 'reveal', { chatId: connection.state.activeChatId }),
  );
  const bar = actionBar(taps);
  /** @type {string | undefined} */
  let shownCommand;
  /** @type {Request['diffBlock']} */
  let shownDiff;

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

  const node = el('div', 'card request', heading, body, size, diff, caution, hint, reveal, bar.node);
  return {
    node,
    update(request) {
      const { kind, diffBlock, warning, actions } = request;
      const { title, exact } = wordsOf(request);
      node.dataset.kind = kind ?? 'command';
      showText(heading, title);
      if (exact !== shownCommand) showCommand(exact);
      if (diffBlock && diffBlock !== shownDiff) morph(diff, el('div', '', codeBlock(diffBlock)));
      shownDiff = diffBlock;
      show(diff, diffBlock !== undefined);
      showText(caution, warning);
      show(hint, actions.length === 0 && kind !== 'attention');
      show(reveal, kind === 'attention');
      reveal.disabled = taps.isPending('reveal');
      bar.update(actions);
    },
  };
}

/**
 * @param {Request} request
 * @returns {{title: string, exact: string}} `exact` is what a yes agrees to.
 */
function wordsOf({ kind, description, command = '' }) {
  if (kind === 'approval') return { title: 'Allow this?', exact: description };
  const fallback = command ? 'Run this command?' : 'The agent is waiting for you';
  return { title: description || fallback, exact: command };
}
