// Signs of work that are too weak to show as a status, since they can outlast it, but are reason to wait.
import { isRendered, phraseOf } from '../dom.js';
import { match } from '../vocabulary.js';

const MAX_STATUS_LENGTH = 80;

/**
 * Only what is around the messages counts: an answer may say anything.
 * @param {import('../watch/chat.js').Chat} chat
 */
export function looksBusy(chat) {
  const saysSo = (/** @type {Element} */ status) => {
    const text = phraseOf(status);
    return text.length <= MAX_STATUS_LENGTH && match('pattern.busy', text) !== null;
  };
  return (
    chat.controls('chat.stop', 'busy.stop', 'busy.spinner').some(isRendered) ||
    chat.controls('busy.status').filter(isRendered).some(saysSo)
  );
}
