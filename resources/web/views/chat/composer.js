import { onDemand } from '../on-demand.js';
import { hrefs } from '../../state/router.js';
import { can, canStop, findChat } from '../../state/status.js';
import { capitalised } from '../words.js';
import { armedButton } from '../common/arming.js';
import { button, el, setAttribute, setText, show, showText } from '../common/dom.js';
import { icon, iconButton } from '../common/icons.js';
import { growingBox } from '../common/parts.js';
import { attachments } from './attachments.js';
import { previewGate } from './preview-gate.js';
import { promptWarning } from './prompt-warning.js';

// Safari ends a composition before the Enter that ended it arrives; only this key code gives it away.
const IME_KEY_CODE = 229;

/**
 * @param {import('../../types.js').App} app
 * @param {() => void} onSubmit
 * @returns {import('../common/dom.js').View}
 */
export function composer(app, onSubmit) {
  const { choice, connection, drafts, prompts, router, taps } = app;
  const finePointer = matchMedia('(pointer: fine)');
  /** The chat whose draft is in the box, which is where it goes whatever has happened since. */
  let chatId = '';

  /** Once the user writes to a chat, the page stays on it, even if Cursor's window moves on. */
  function pin() {
    if (chatId && !router.route.chatId) router.replace(hrefs.chat(chatId));
  }

  function submit() {
    if (!images.isBusy()) preview.submit(chatId);
  }

  const preview = previewGate(app, () => {
    prompts.submit(chatId);
    box.update(drafts.text(chatId));
    onSubmit();
  });
  const images = attachments(app);
  images.control.addEventListener('click', pin);
  const box = growingBox({ id: 'prompt', 'aria-label': 'Prompt' });
  box.node.addEventListener('input', () => {
    drafts.setText(chatId, box.node.value);
    pin();
  });
  box.node.addEventListener('keydown', (event) => {
    const isComposing = event.isComposing || event.keyCode === IME_KEY_CODE;
    // Touch keyboards have no Shift+Enter, so there Enter is the newline.
    if (event.key !== 'Enter' || event.shiftKey || isComposing || !finePointer.matches) return;
    event.preventDefault();
    submit();
  });
  box.node.addEventListener('paste', ({ clipboardData }) => {
    if (!clipboardData || clipboardData.types.includes('text/plain') || !chatId) return;
    if (!can(connection.state, chatId, 'images')) return;
    pin();
    images.add([...clipboardData.files]);
  });

  const pickers = () => import('../sheets/pickers.js');
  const mode = pill('Mode', () => onDemand(app, pickers, (sheet) => sheet.openModes(app, chatId)));
  const model = pill('Model', () => onDemand(app, pickers, (sheet) => sheet.openModels(app, chatId)));
  const stopAgent = (/** @type {string} */ done) => () =>
    taps.send({ subject: `stop ${chatId}`, name: 'stop', payload: { chatId }, done });
  const stop = armedButton('icon-button round stop', stopAgent('Stopped'), icon('stop'));
  const stopSoon = armedButton('small', stopAgent('It stops at its next step'), 'Stop at next step');
  stop.node.setAttribute('aria-label', 'Stop');
  const send = iconButton('send', 'Send', submit, 'round send');
  // Keeps the focus, and so the keyboard, in the box.
  send.addEventListener('mousedown', (event) => event.preventDefault());
  const reason = el('p', { class: 'error', role: 'alert' });
  const warning = promptWarning(app);
  const whyNot = el('p', 'note');
  const tools = el('div', 'composer-tools', images.control, el('div', 'pills', mode.node, model.node));
  const field = el(
    'div',
    'composer-box',
    images.strip,
    box.node,
    tools,
    el('div', 'composer-send', stopSoon.node, stop.node, send),
  );

  return {
    node: el('div', 'composer', reason, warning.node, preview.node, field, whyNot),
    update() {
      const { state } = connection;
      // Words typed before the page knew its chat belong to the one that it then shows.
      if (!chatId && choice.chatId && drafts.text('')) drafts.move('', choice.chatId);
      chatId = choice.chatId;
      const draft = drafts.text(chatId);
      const isShown = choice.isShown && chatId !== '';
      const hasImages = drafts.images(chatId).length > 0;

      setAttribute(box.node, 'placeholder', hasImages ? 'Say what to do with it' : 'Message the agent');
      images.update(chatId);
      show(images.control, can(state, chatId, 'images'));
      show(field, can(state, chatId, 'prompt'));
      showText(whyNot, field.hidden && isShown ? whyNoPrompt(state) : '');
      box.update(draft);
      showText(reason, drafts.reason(chatId));
      warning.update({ chatId, text: draft });
      preview.update(chatId);
      mode.update(isShown && can(state, chatId, 'mode') ? modeName(state.mode) : undefined);
      model.update(isShown && can(state, chatId, 'model') ? state.model.current : undefined);
      const offered = findChat(state, chatId)?.stopsAtNextStep ? stopSoon : stop;
      for (const one of [stop, stopSoon]) {
        show(one.node, one === offered && isShown && canStop(state));
        one.update({ isPending: taps.isPending(`stop ${chatId}`), target: chatId });
      }
      send.toggleAttribute('disabled', draft.trim() === '' || images.isBusy());
    },
  };
}

/** @param {import('../../types.js').State} state */
function whyNoPrompt({ capabilities }) {
  const check = capabilities.find(({ name }) => name === 'type');
  return check ? `${check.reason} ${check.fix}`.trim() : 'This chat takes no prompts from here.';
}

/** @param {import('../../types.js').Picker} mode Its labels are known only once its menu has been listed. */
function modeName({ current, available }) {
  return (
    available.find(({ id }) => id === current)?.label ?? (current === 'chat' ? 'Ask' : capitalised(current))
  );
}

/**
 * @param {string} name
 * @param {() => void} onClick
 * @returns {import('../common/dom.js').View<string | undefined>} Takes the current choice, which may be empty.
 */
function pill(name, onClick) {
  const label = el('span');
  const node = button('pill', onClick, label, icon('open'));
  return {
    node,
    update(value) {
      show(node, value !== undefined);
      setText(label, value || name);
      setAttribute(node, 'aria-label', value ? `${name}: ${value}` : name);
    },
  };
}
