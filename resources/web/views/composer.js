import { byId, showText } from './dom.js';

// Safari ends a composition before the Enter that ended it arrives; only this key code gives it away.
const IME_KEY_CODE = 229;

/**
 * @param {import('./chat-screen.js').App} app
 * @param {() => void} onSubmit
 */
export function composer({ connection, prompts }, onSubmit) {
  const box = byId('prompt', HTMLTextAreaElement);
  const send = byId('send', HTMLButtonElement);
  const reason = byId('prompt-reason', HTMLElement);
  const finePointer = matchMedia('(pointer: fine)');
  /** @type {string | undefined} */
  let sizedFor;

  function submit() {
    prompts.submit(connection.state.activeChatId);
    onSubmit();
  }

  box.addEventListener('input', () => prompts.edit(box.value));
  box.addEventListener('keydown', (event) => {
    const composing = event.isComposing || event.keyCode === IME_KEY_CODE;
    // Touch keyboards have no Shift+Enter, so there Enter is the newline.
    if (event.key !== 'Enter' || event.shiftKey || composing || !finePointer.matches) return;
    event.preventDefault();
    submit();
  });
  send.addEventListener('click', submit);

  return () => {
    const { draft } = prompts;
    if (box.value !== draft) box.value = draft;
    send.disabled = draft.trim() === '';
    showText(reason, prompts.reason);
    if (draft === sizedFor || box.offsetParent === null) return;
    sizedFor = draft;
    box.style.height = 'auto';
    box.style.height = `${box.scrollHeight + box.offsetHeight - box.clientHeight}px`;
  };
}
