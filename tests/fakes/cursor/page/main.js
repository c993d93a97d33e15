import { startDrift } from '../drift/hook.js';
import { resumeTimers } from './agent.js';
import { AgentsWindow } from './agents-window.js';
import { createApi } from './api.js';
import { addChat } from './chats.js';
import { listenForClicks } from './controls.js';
import { forgetUndoHistory } from './input.js';
import { listenForMenuKeys } from './menus.js';
import { freeze } from './record.js';
import { inAgentsWindow, state } from './state.js';
import { Workbench } from './workbench.js';

function show() {
  document.documentElement.dataset.theme = state.options.theme ?? 'dark';
  startDrift(state.options.drift);
  Object.assign(window.__simulator, createApi(inAgentsWindow() ? new AgentsWindow() : new Workbench()));
  listenForMenuKeys(); // First, so that an open menu takes Escape from a waiting card.
  listenForClicks();
  resumeTimers();
}

// Until this is called the window is blank, as Cursor's is while it loads.
function start({ chat, project, ...options }) {
  state.options = {
    project,
    authority: '',
    file: 'cart.js',
    virtualise: ['G3', 'G4', 'G5'].includes(options.generation),
    cardsBesideBar: ['G4', 'G5'].includes(options.generation),
    ...options,
  };
  const { key, id } = addChat(chat);
  state.openKey = key;
  show();
  return id;
}

// The record keeps its length, by which entries are numbered.
function forgetPast() {
  state.record.fill({});
  forgetUndoHistory();
}

window.__simulator = { start, freeze, forgetPast, recordSince: (index) => state.record.slice(index) };
if (state.options) show();
