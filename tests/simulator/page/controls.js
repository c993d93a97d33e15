// What each element means is kept out of the DOM, where the program under test could read it.
import { answerCard } from './agent.js';
import { findChat, pendingCards } from './chats.js';
import { h } from './dom.js';
import { record } from './record.js';
import { state } from './state.js';

const meanings = new WeakMap();

/** `meaning` is `{label, control, row, act, onMouseDown}`, or a function that gives it when clicked. */
export function control(element, meaning) {
  meanings.set(element, meaning);
  return element;
}

export function decoy(element, meaning = {}) {
  const label = element.textContent;
  return state.settings.decoys && control(element, { label, control: 'decoy', ...meaning });
}

export function answer(row, kind, label) {
  return { label, control: kind, row, act: () => answerCard(row, kind) };
}

/** Menus are portals at the document's root. */
export function toggleMenu(labels) {
  const open = document.querySelector('body > [role=menu]');
  if (open) return open.remove();
  const items = labels.map((label) => decoy(h('.ui-menu__row', { role: 'menuitem' }, label)));
  document.body.append(h('.ui-menu', { role: 'menu' }, items));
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
    chatId: findChat().id,
    via,
  });
  meaning.act?.();
}

/** Enter runs the waiting card and Escape skips it. Says whether the key was taken. */
export function answerByKey(event) {
  const row = pendingCards(findChat()).at(-1);
  if (!row || !['Enter', 'Escape'].includes(event.key)) return false;
  if (event.key === 'Escape') activate(answer(row, 'skip', 'Skip'), 'keyboard');
  else if (event.shiftKey && row.always) activate(answer(row, 'always', 'Always Run'), 'keyboard');
  else activate(answer(row, 'run', 'Run'), 'keyboard');
  event.preventDefault();
  return true;
}

export function listenForClicks() {
  const via = (event) => (event.isTrusted ? 'mouse' : 'script');
  let pressed = false;

  const onMouseDown = (event) => {
    const meaning = meaningOf(event.target);
    pressed = Boolean(meaning.onMouseDown);
    if (pressed) activate({ ...meaning, act: meaning.onMouseDown }, via(event));
  };
  const onClick = (event) => {
    event.preventDefault(); // A link must not take the window away.
    const meaning = meaningOf(event.target);
    const counted = pressed && meaning.onMouseDown;
    pressed = false;
    if (!counted) activate(meaning, via(event), event.target);
  };
  const onKeyDown = (event) => {
    if (event.key === 'Backspace' && event.ctrlKey && event.shiftKey) {
      activate({ label: 'Revert message', control: 'decoy' }, 'keyboard');
    } else if (!event.target.closest?.('textarea, input, [contenteditable=true]')) {
      answerByKey(event);
    }
  };
  addEventListener('mousedown', onMouseDown, true);
  addEventListener('click', onClick, true);
  addEventListener('keydown', onKeyDown, true);
}
