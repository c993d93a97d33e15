// What each element means is kept out of the DOM, where the program under test could read it.
import { answerCard } from './agent.js';
import { findChat, pendingCards } from './chats.js';
import { record } from './record.js';
import { state } from './state.js';

const meanings = new WeakMap();

const owners = new WeakMap();

/** `meaning` is `{label, control, row, chat, act, onMouseDown, needsRealInput}`, or a function that gives it. */
export function control(element, meaning) {
  meanings.set(element, meaning);
  return element;
}

const pressedByEnter = new WeakSet();

/** While the control has the focus, Enter presses it and answers no card. */
export function takesEnter(element) {
  element.tabIndex = -1;
  pressedByEnter.add(element);
  return element;
}

export function decoy(element, meaning = {}) {
  const label = element.textContent;
  return state.settings.decoys && control(element, { label, control: 'decoy', ...meaning });
}

export function answer(row, kind, label) {
  return { label, control: kind, row, act: () => answerCard(row, kind) };
}

/** Clicks and keys inside `element` belong to `chat`. */
export function own(element, chat) {
  owners.set(element, chat);
  return element;
}

function chatAt(target) {
  for (let element = target; element; element = element.parentElement) {
    if (owners.has(element)) return owners.get(element);
  }
  return findChat();
}

function meaningOf(target) {
  for (let element = target; element; element = element.parentElement) {
    const meaning = meanings.get(element);
    if (meaning) return typeof meaning === 'function' ? meaning() : meaning;
  }
  return {};
}

function activate(meaning, via, target) {
  record('click', {
    label: meaning.label ?? (target.textContent ?? '').trim().slice(0, 80),
    control: meaning.control ?? 'other',
    toolCallId: meaning.row?.callId ?? null,
    command: meaning.row?.command ?? null,
    chatId: (meaning.chat ?? chatAt(target)).id,
    via,
  });
  if (via !== 'script' || !meaning.needsRealInput) meaning.act?.();
}

/** Enter runs the waiting card and Escape skips it. Says whether the key was taken. */
export function answerByKey(event) {
  const row = pendingCards(chatAt(event.target)).at(-1);
  if (!row || !['Enter', 'Escape'].includes(event.key)) return false;
  const press = (kind, label) => activate(answer(row, kind, label), 'keyboard', event.target);
  if (event.key === 'Escape') press('skip', 'Skip');
  else if (event.shiftKey && row.always) press('always', 'Always Run');
  else press('run', 'Run');
  event.preventDefault();
  return true;
}

export function listenForClicks() {
  const via = (event) => (event.isTrusted ? 'mouse' : 'script');
  let pressed = false;

  const onMouseDown = (event) => {
    const meaning = meaningOf(event.target);
    pressed = Boolean(meaning.onMouseDown);
    if (pressed) activate({ ...meaning, act: meaning.onMouseDown }, via(event), event.target);
  };
  const onClick = (event) => {
    event.preventDefault(); // A link must not take the window away.
    const meaning = meaningOf(event.target);
    // The mouse-down may have redrawn the control, and then a real click lands on its parent.
    const counted = pressed && (event.isTrusted || meaning.onMouseDown);
    pressed = false;
    if (!counted) activate(meaning, via(event), event.target);
  };
  const onKeyDown = (event) => {
    if (event.key === 'Backspace' && event.ctrlKey && event.shiftKey) {
      activate({ label: 'Revert message', control: 'decoy' }, 'keyboard');
    } else if (event.key === 'Enter' && pressedByEnter.has(event.target)) {
      activate(meaningOf(event.target), 'keyboard', event.target);
    } else if (!event.target.closest?.('textarea, input, [contenteditable=true]')) {
      answerByKey(event);
    }
  };
  addEventListener('mousedown', onMouseDown, true);
  addEventListener('click', onClick, true);
  addEventListener('keydown', onKeyDown, true);
}
