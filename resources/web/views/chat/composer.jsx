import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { can, findChat } from '../../state/chats.js';
import { createDictation, submitDraft } from '../../state/dictation.js';
import { hrefs } from '../../state/router.js';
import { ArmedButton, Button, GrowingBox, IconButton } from '../common/controls.jsx';
import { useApp } from '../common/hooks.js';
import { Icon } from '../common/icon.jsx';
import { ErrorLine, Note, Warning } from '../common/parts.jsx';
import { openLazySheet } from '../lazy-sheet.js';
import { capitalised } from '../words.js';
import { AttachButton, Thumbnails, useAttaching } from './attachments.jsx';
import { PreviewBar } from './preview.jsx';

// Safari ends a composition before the Enter that ended it arrives; only this key code gives it away.
const IME_KEY_CODE = 229;
const WARNING_PAUSE_MS = 400;
/** What fits in one request of the API, whatever its script. */
const MAX_CHECKED_LENGTH = 2500;

/** @param {{chatId: string, onSent: () => void}} props A draft goes to the chat that it was shown for. */
export function Composer({ chatId, onSent }) {
  const app = useApp();
  const { choice, connection, drafts, prompts, router } = app;
  const { state } = connection;
  const box = useRef(/** @type {HTMLTextAreaElement | null} */ (null));
  const attaching = useAttaching(chatId);
  const dictation = useMemo(() => createDictation(app, send), []);
  dictation.sync(chatId);

  /** @param {string} id */
  function send(id) {
    prompts.submit(id);
    // At once, or a key pressed before the next frame would bring the sent words back.
    if (box.current) box.current.value = drafts.text(id);
    onSent();
  }

  /** Once the user writes to a chat, the page stays on it, even if Cursor's window moves on. */
  function pin() {
    if (chatId && !router.route.chatId) router.replace(hrefs.chat(chatId));
  }

  /** @param {string} text */
  function onText(text) {
    drafts.setText(chatId, text);
    pin();
  }

  const submit = () => attaching.isBusy || submitDraft(app, dictation);

  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    const isComposing = event.isComposing || event.keyCode === IME_KEY_CODE;
    // Touch keyboards have no Shift+Enter, so there Enter is the newline.
    if (event.key !== 'Enter' || event.shiftKey || isComposing || !matchMedia('(pointer: fine)').matches)
      return;
    event.preventDefault();
    submit();
  }

  /** @param {ClipboardEvent} event */
  function onPaste({ clipboardData }) {
    if (!clipboardData || clipboardData.types.includes('text/plain') || !chatId || !takesImages) return;
    pin();
    attaching.add([...clipboardData.files]);
  }

  const draft = drafts.text(chatId);
  const isShown = choice.isShown && chatId !== '';
  const takesPrompts = can(state, chatId, 'prompt');
  const takesImages = can(state, chatId, 'images');
  const placeholder = drafts.images(chatId).length > 0 ? 'Say what to do with it' : 'Message the agent';
  return (
    <div class="composer">
      <ErrorLine>{drafts.reason(chatId)}</ErrorLine>
      <GuardWarning chatId={chatId} text={draft} />
      <PreviewBar dictation={dictation} />
      <div class="composer-box" hidden={!takesPrompts}>
        <Thumbnails chatId={chatId} attaching={attaching} />
        <GrowingBox
          id="prompt"
          label="Prompt"
          boxRef={box}
          value={draft}
          {...{ placeholder, onText, onKeyDown, onPaste }}
        />
        <div class="composer-tools">
          <AttachButton chatId={chatId} attaching={attaching} hidden={!takesImages} onClick={pin} />
          <div class="pills">
            <Pill kind="mode" chatId={chatId} value={modeName(state.mode)} hidden={!isShown} />
            <Pill kind="model" chatId={chatId} value={state.model.current} hidden={!isShown} />
          </div>
        </div>
        <div class="composer-send">
          {isShown && findChat(state, chatId)?.display.canStop && <StopButton chatId={chatId} />}
          {/* Cancelling mousedown keeps the focus, and so the keyboard, in the box. */}
          <IconButton
            icon="send"
            label="Send"
            class="round send"
            disabled={draft.trim() === '' || attaching.isBusy}
            onMouseDown={(event) => event.preventDefault()}
            onClick={submit}
          />
        </div>
      </div>
      <Note>{!takesPrompts && isShown && whyNoPrompt(state)}</Note>
    </div>
  );
}

/** @param {{kind: 'mode' | 'model', chatId: string, value: string, hidden: boolean}} props `value` may be empty. */
function Pill({ kind, chatId, value, hidden }) {
  const app = useApp();
  const name = capitalised(kind);
  const open = () => openLazySheet(app, () => import('../sheets/picker.jsx'), { kind, chatId });
  return (
    <Button
      class="pill"
      hidden={hidden || !can(app.connection.state, chatId, kind)}
      aria-label={value ? `${name}: ${value}` : name}
      onClick={open}
    >
      <span>{value || name}</span>
      <Icon name="open" />
    </Button>
  );
}

/** @param {{chatId: string}} props */
function StopButton({ chatId }) {
  const { connection, taps } = useApp();
  const isDeferred = findChat(connection.state, chatId)?.stopsAtNextStep;
  const subject = `stop ${chatId}`;
  const done = isDeferred ? 'It stops at its next step' : 'Stopped';
  const { messages } = connection.state;
  const payload = { chatId, lastMessageId: messages[messages.length - 1]?.id };
  const stop = () => taps.send({ subject, name: 'stop', payload, done });
  const props = { target: `${chatId} ${done}`, pending: taps.isPending(subject), onClick: stop };
  if (isDeferred)
    return (
      <ArmedButton class="small" {...props}>
        Stop at next step
      </ArmedButton>
    );
  return (
    <ArmedButton class="icon-button round stop" aria-label="Stop" {...props}>
      <Icon name="stop" />
    </ArmedButton>
  );
}

/**
 * What the guard says of a draft, asked for in each pause. It never keeps the draft from being sent.
 * @param {{chatId: string, text: string}} props
 */
function GuardWarning({ chatId, text }) {
  const { api, connection } = useApp();
  const [warning, setWarning] = useState('');
  const isOnline = connection.link === 'online';
  useLayoutEffect(() => {
    if (!text) setWarning('');
    if (!text || !isOnline) return undefined;
    let isCurrent = true;
    const timer = setTimeout(async () => {
      const { data } = await api.call('POST /api/guard/prompt', {
        chatId,
        text: text.slice(0, MAX_CHECKED_LENGTH),
      });
      if (isCurrent) setWarning(data?.warning ?? '');
    }, WARNING_PAUSE_MS);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [text, isOnline]);
  return <Warning role="status">{warning}</Warning>;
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
