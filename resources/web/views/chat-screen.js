import { chatPicker } from './chat-picker.js';
import { composer } from './composer.js';
import { byId, show, showText } from './dom.js';
import { elsewhere } from './elsewhere.js';
import { header } from './header.js';
import { outbox } from './outbox.js';
import { picture } from './picture.js';
import { tailFollower } from './tail.js';
import { transcript } from './transcript.js';

/**
 * What the views read from and act on.
 * @typedef {object} App
 * @property {Pick<import('../connection.js').Connection, 'link' | 'state' | 'heardAt'>} connection
 * @property {import('../taps.js').Taps} taps
 * @property {import('../prompts.js').Prompts} prompts
 * @property {import('../chat-choice.js').ChatChoice} choice
 */

/** @param {App} app */
export function chatScreen(app) {
  const screen = byId('chat-screen', HTMLElement);
  const tail = tailFollower();
  const parts = [
    header(app),
    chatPicker(app),
    elsewhere(app),
    transcript(app),
    outbox(app),
    picture(app, tail.jump),
    failure(app),
    composer(app, tail.jump),
  ];
  let shownChatId = '';

  return () => {
    const { link, state } = app.connection;
    tail.around(() => {
      show(screen, link !== 'unpaired');
      for (const update of parts) update();
    });
    if (state.activeChatId !== shownChatId) tail.jump();
    shownChatId = state.activeChatId;
  };
}

/**
 * Sits outside the cards, since a tap often fails because its card has gone.
 * @param {App} app
 */
function failure({ taps }) {
  const node = byId('failure', HTMLElement);
  const reason = byId('failure-reason', HTMLElement);
  byId('failure-close', HTMLButtonElement).addEventListener('click', () => taps.dismissFailure());
  return () => {
    show(node, taps.failure !== undefined);
    showText(reason, taps.failure?.reason);
  };
}
