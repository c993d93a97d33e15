// What Cursor itself does in answer to a prompt, a button or Stop.
import { addChat, addRows, chatByKey, locateRow, updateChat, updateRow } from './chats.js';
import { record } from './record.js';
import { inAgentsWindow, state, view } from './state.js';

// Delayed effects are stored as data, so that a reload does not lose them.
const EFFECTS = { deliver, resolveIfPending, finishCard, openNewChat, showImages };
const NEW_CHAT_DELAY_MS = 300;
const PREVIEW_DELAY_MS = 250;

function arm(timer) {
  setTimeout(() => {
    state.timers.splice(state.timers.indexOf(timer), 1);
    EFFECTS[timer.effect](...timer.args);
  }, timer.due - Date.now());
}

function after(delayMs, effect, ...args) {
  if (!delayMs) return EFFECTS[effect](...args);
  const timer = { due: Date.now() + delayMs, effect, args };
  state.timers.push(timer);
  arm(timer);
}

export function resumeTimers() {
  state.timers.forEach(arm);
}

export function startTurn(chat, { text, mentions, images }) {
  addRows(chat, [{ kind: 'human', text, mentions, images: images.length }]);
  if (state.settings.busyOnPrompt) setBusy(chat, true);
  record('turn', { text, chatId: chat.id });
}

function deliver(chatKey, prompt, queued) {
  const chat = chatByKey(chatKey);
  if (!queued || !chat.busy) return startTurn(chat, prompt);
  chat.queue.push({ id: crypto.randomUUID(), ...prompt });
  view.chatChanged();
}

export function submitPrompt(chat, { text, mentions }) {
  if (chat.id === null) {
    chat.id = crypto.randomUUID();
    record('identified', { chatId: chat.id });
    view.chatChanged();
  }
  const { images } = chat;
  record('prompt', { text, chatId: chat.id, queued: chat.busy, ...(images.length && { images }) });
  after(state.settings.rowDelayMs, 'deliver', chat.key, { text, mentions, images }, chat.busy);
}

export function setBusy(chat, busy) {
  chat.busy = busy;
  chat.status = busy ? 'generating' : 'completed';
  while (!chat.busy && chat.queue.length) startTurn(chat, chat.queue.shift());
  view.rowsChanged(chat);
}

/** Cancels the turn. The queue stays as it is. */
export function stop(chat) {
  if (state.settings.ignoreStop) return;
  chat.busy = false;
  chat.status = 'cancelled';
  for (const row of chat.rows) {
    if (['pending', 'running'].includes(row.state)) updateRow(row.id, { state: 'cancelled' });
  }
  view.rowsChanged(chat);
  record('stopped', { chatId: chat.id });
}

function finishCard(id) {
  if (locateRow(id)?.row.state === 'running') updateRow(id, { state: 'done' });
}

function resolveIfPending(id, answer) {
  if (locateRow(id)?.row.state === 'pending') resolveCard(id, answer);
}

export function resolveCard(id, answer) {
  updateRow(id, { state: answer === 'skip' ? 'skipped' : 'running' });
  const { chat, row } = locateRow(id);
  record('resolved', { toolCallId: row.callId, answer, chatId: chat.id });
  if (row.ask === 'switchMode' && answer !== 'skip') updateChat(chat, { mode: 'plan' });
  if (row.runMs !== null) after(row.runMs, 'finishCard', id);
}

export function answerCard(row, answer) {
  if (!row.ignoreClicks) after(row.delayMs, 'resolveIfPending', row.id, answer);
}

function openNewChat() {
  view.open(addChat(inAgentsWindow() ? { id: null, title: 'New Agent' } : {}));
}

export function newChat() {
  after(NEW_CHAT_DELAY_MS, 'openNewChat');
}

function showImages(chatKey, images) {
  const chat = chatByKey(chatKey);
  updateChat(chat, { images: [...chat.images, ...images] });
}

/** A prompt that is sent before the preview shows goes without the image. */
export function attach(chat, files) {
  const images = [...files]
    .filter(({ type }) => type.startsWith('image/'))
    .map(({ name, size }) => ({ name, size }));
  if (images.length) after(PREVIEW_DELAY_MS, 'showImages', chat.key, images);
}
