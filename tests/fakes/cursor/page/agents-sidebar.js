// The Agents window's list of chats, by project and then by recency.
import { wantsUser } from './chats.js';
import { decoy } from './controls.js';
import { h } from './dom.js';
import { generationIs, state } from './state.js';
import { attentionDot, byProject, opens, startsChat } from './tabs.js';

function label(text) {
  return h('span.ui-sidebar-menu-button-label', text);
}

function status(chat) {
  if (wantsUser(chat)) return attentionDot(chat);
  if (chat.busy) return h('span.ui-dot-grid-loader');
  return chat.id === null && h('span.ui-agent-status-dot', { 'data-variant': 'draft' });
}

function row(chat) {
  const active = { 'data-active': chat.key === state.openKey || null };
  const archive = decoy(h('button', { 'aria-label': 'Archive' }, h('span.codicon.codicon-close')), {
    label: 'Archive',
    chat,
  });
  const parts = [status(chat), label(chat.title), archive];
  if (!generationIs('G4')) {
    return h(
      'li.ui-sidebar-menu-item',
      opens(h('.ui-sidebar-menu-button.glass-sidebar-agent-menu-btn', active, parts), chat),
    );
  }
  return h(
    'li.ui-sidebar-menu-item',
    { 'data-sidebar-item-key': chat.id && `row:${chat.id}` },
    opens(h('.ui-sidebar-menu-button', { 'aria-id': 'glass-sidebar-agent-row', ...active }, parts), chat),
  );
}

function section([project, chats]) {
  const rows = h('ul', chats.map(row));
  if (!generationIs('G4')) return h('.ui-sidebar-group', h('.ui-sidebar-group-label-title', project), rows);
  return h(
    '.ui-sidebar-section',
    { 'data-agent-drop-section-id': `workspace:${project}` },
    h('.ui-sidebar-section-head', { 'data-section-head': '' }, project),
    rows,
  );
}

export function agentsSidebar() {
  const button = (text, attributes = {}) =>
    h('.ui-sidebar-menu-button', { role: 'button', ...attributes }, label(text));
  return [
    startsChat(
      button('New Agent', { 'data-action-id': generationIs('G2') ? 'new-agent' : null }),
      'New Agent',
    ),
    ['Automations', 'Customize'].map((text) => decoy(button(text))),
    byProject(state.chats).map(section),
  ];
}
