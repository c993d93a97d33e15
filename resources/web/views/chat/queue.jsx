import { ActionButton } from '../cards/action-bar.jsx';
import { Bubble } from '../cards/prompt.jsx';
import { useApp } from '../common/hooks.js';
import { openLazySheet } from '../lazy-sheet.js';

/**
 * A prompt in Cursor's own queue, which goes when the agent has finished.
 * @param {{chatId: string, item: import('../../types.js').QueueItem}} props
 */
export function QueuedPrompt({ chatId, item: { text, actions } }) {
  const app = useApp();
  const [edit, remove, send] = ['edit', 'remove', 'send'].map(
    (type) => actions.find((action) => action.type === type)?.selectorPath,
  );
  const shared = { class: 'plain', disabled: actions.some((one) => app.taps.isPending(one.selectorPath)) };
  const openEditor = (/** @type {string} */ selectorPath) =>
    openLazySheet(app, () => import('../sheets/queued-prompt.jsx'), { chatId, original: text, selectorPath });
  return (
    <div class="outgoing" data-state="in-cursor">
      <Bubble text={text} />
      <div class="outgoing-state">
        <span class="receipt">Queued in Cursor</span>
        {edit && (
          <ActionButton handle={edit} onClick={() => openEditor(edit)} {...shared}>
            Edit
          </ActionButton>
        )}
        {remove && (
          <ActionButton handle={remove} done="Removed" {...shared}>
            Remove
          </ActionButton>
        )}
        {send && (
          <ActionButton handle={send} done="Sent" {...shared}>
            Send now
          </ActionButton>
        )}
      </div>
    </div>
  );
}
