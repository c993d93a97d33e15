import { pendingCards } from './chats.js';
import { control } from './controls.js';
import { h, patch } from './dom.js';
import { generationIs, state } from './state.js';

function tab(chat) {
  const open = chat.key === state.openKey;
  if (generationIs('G1', 'G2')) {
    return h(
      `li.composite-bar-action-tab${open ? '.checked' : ''}`,
      { role: 'tab', 'aria-selected': open },
      h('a', { 'aria-id': 'chat-horizontal-tab', 'aria-label': chat.title }, chat.title),
    );
  }
  const asking = chat.questionnaire || pendingCards(chat).length > 0;
  return h(
    `.tab${open ? '.active' : ''}`,
    {
      role: 'tab',
      'aria-selected': open,
      'aria-label': `${chat.title}, Chat Editors: Editor Group 1`,
      'data-resource-name': chat.id,
    },
    h(`.composer-tab-label${asking ? '.codicon-question' : ''}`, h('a.label-name', chat.title)),
  );
}

/** Tabs switch on mouse-down; `click()` alone does nothing. */
export function updateTabs(list, open) {
  state.chats.forEach((chat, index) => {
    if (list.children[index]) patch(list.children[index], tab(chat));
    else list.append(control(tab(chat), { label: chat.title, onMouseDown: () => open(chat) }));
  });
}
