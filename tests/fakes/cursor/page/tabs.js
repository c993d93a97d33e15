// The editor window's three ways of listing chats.
import { newChat } from './agent.js';
import { wantsUser } from './chats.js';
import { control, decoy } from './controls.js';
import { h } from './dom.js';
import { generationIs, state, view } from './state.js';

const TABS_THAT_FIT = 3;

const isOpen = (chat) => chat.key === state.openKey;

export function byRecency(chats) {
  return [...chats].sort((a, b) => b.touched - a.touched);
}

/** All that a list of chats shows, to tell when it needs drawing again. */
export function listed() {
  const chats =
    state.options.tabs === 'sidebar' || state.options.kind === 'agents'
      ? byRecency(state.chats)
      : state.chats;
  return [
    state.settings.decoys,
    chats.map((chat) => [chat.id, chat.title, isOpen(chat), chat.busy, wantsUser(chat)]),
  ];
}

/** `on` is 'act' for a click, or 'onMouseDown' where `click()` alone does nothing. */
export function opens(element, chat, on = 'act') {
  return control(element, { label: chat.title, control: 'tab', chat, [on]: () => view.open(chat) });
}

export function startsChat(element, label) {
  return control(element, { label, control: 'new-chat', act: newChat });
}

export function attentionDot(chat) {
  return wantsUser(chat) && h('span.ui-agent-status-dot', { 'data-variant': 'needs-attention' });
}

function loader(chat) {
  return chat.busy && h('span.spinning-loader');
}

function tabLabel(chat, link) {
  return h(`.composer-tab-label${wantsUser(chat) ? '.codicon-question' : ''}`, loader(chat), link);
}

function panelTab(chat) {
  const link = h('a', { 'aria-id': 'chat-horizontal-tab', 'aria-label': chat.title }, chat.title);
  const attributes = { role: 'tab', 'aria-selected': isOpen(chat) };
  const tab = h(
    `li.composite-bar-action-tab${isOpen(chat) ? '.checked' : ''}`,
    attributes,
    tabLabel(chat, link),
  );
  return opens(tab, chat, 'onMouseDown');
}

export function editorTab(chat, open, group) {
  const close = h('a.codicon.codicon-close', { role: 'button', 'aria-label': 'Close (Ctrl+W)' });
  const tab = h(
    `.tab${open ? '.active' : ''}`,
    {
      role: 'tab',
      'aria-selected': open,
      'aria-label': `${chat.title}, Chat Editors: Editor Group ${group}`,
      'data-resource-name': chat.id,
    },
    tabLabel(chat, h('a.label-name', chat.title)),
    decoy(h('.tab-actions', close), { label: 'Close', chat, onMouseDown() {} }),
  );
  return opens(tab, chat, 'onMouseDown');
}

function cell(title, attributes, ...marks) {
  return h('.agent-sidebar-cell', attributes, marks, h('span.agent-sidebar-cell-text', title));
}

export function byProject(chats) {
  const projects = [...new Set(chats.map((chat) => chat.project))];
  return projects.map((project) => [project, byRecency(chats.filter((chat) => chat.project === project))]);
}

function sidebar(chats) {
  const other = (title) => cell(title, { 'data-has-hover-actions': false });
  const chatCell = (chat) =>
    opens(
      cell(
        chat.title,
        { 'data-has-hover-actions': true, 'data-selected': isOpen(chat) },
        loader(chat),
        attentionDot(chat),
      ),
      chat,
    );
  return h(
    '.agent-sidebar',
    startsChat(other('New Agent'), 'New Agent'),
    ['Automations', 'Customize'].map((title) => decoy(other(title))),
    byProject(chats).map(([project, own]) =>
      h('.agent-sidebar-project-cell', h('h3', project), own.map(chatCell)),
    ),
    decoy(other('More')),
  );
}

export function chatList() {
  const chats = state.chats.filter((chat) => !chat.inEditor);
  const style = state.options.tabs ?? (generationIs('G1', 'G2') ? 'panel' : 'editor');
  if (style === 'sidebar') return sidebar(chats);
  const panel = (some) => h('ul.actions-container', { role: 'tablist' }, some.map(panelTab));
  if (style === 'both') return h('div', panel(chats.slice(0, TABS_THAT_FIT)), sidebar(chats));
  if (style === 'panel') return panel(chats);
  return h(
    '.tabs-container',
    { role: 'tablist' },
    chats.map((chat) => editorTab(chat, isOpen(chat), 1)),
  );
}

export function newChatButton() {
  const label = generationIs('G1') ? 'New Chat' : 'New Agent';
  return startsChat(
    h('a.codicon.codicon-add-two', { role: 'button', 'aria-label': `${label} (Ctrl+T)` }),
    label,
  );
}
