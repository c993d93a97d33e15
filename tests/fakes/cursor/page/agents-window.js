// The Agents window: a list of chats beside the open one.
import { AgentsBox } from './agents-box.js';
import { agentsSidebar } from './agents-sidebar.js';
import { chatByKey, findChat } from './chats.js';
import { control } from './controls.js';
import { Desk } from './desk.js';
import { h, redrawer, setAttributes } from './dom.js';
import { generationIs, state } from './state.js';
import { listed } from './tabs.js';

/** A whole second workbench, out of sight and first in the page, with a chat that seems to be waiting. */
function hiddenWorkbench() {
  const button = (name, label) =>
    control(h(`button.ui-shell-tool-call__${name}-btn`, label), { label, control: 'decoy' });
  const message = {
    'data-message-role': 'ai',
    'data-message-kind': 'tool',
    'data-message-id': 'hidden-message',
    'data-tool-call-id': 'hidden-call',
    'data-tool-status': 'loading',
  };
  const card = h(
    '.ui-shell-tool-call.ui-shell-tool-call--pending',
    h('.ui-shell-tool-call__command', '$ echo hidden workbench'),
    h('.ui-shell-tool-call__approval-row', button('skip', 'Skip'), button('run', 'Run')),
  );
  const bar = h(
    '.composer-bar.editor',
    { 'data-composer-id': 'hidden-workbench-chat', 'data-composer-status': 'generating' },
    h(
      '.composer-messages-container',
      h('div', { 'data-flat-index': 0 }, h('.composer-rendered-message', message, card)),
    ),
    h('.aislash-editor-input', { contenteditable: true, 'data-lexical-editor': true, role: 'textbox' }),
    h('.composer-unified-dropdown', { 'data-mode': 'agent' }, 'Agent'),
    h('.send-with-mode', h('.anysphere-icon-button', { 'data-stop-button': true })),
  );
  const root = h(
    '.hidden',
    { 'data-component': 'workspaces-container', style: 'display: none' },
    h('.monaco-workbench', h('a.codicon.codicon-add-two', { 'aria-label': 'New Agent' }), bar),
  );
  return control(root, { label: 'Hidden workbench', control: 'decoy' });
}

function chatTitle() {
  const { title } = findChat();
  if (generationIs('G2')) return h('.chat-title-tab-title', title);
  return h('button.chat-title-tab-trigger', h('span.ui-5sr0n1y', 'Chat title.'), h('span', title));
}

/** How G5 hides a panel is not known, so here it is in a way that no style check would notice. */
function hide(shell) {
  if (generationIs('G5')) setAttributes(shell, { 'data-keep-alive-hidden': '' });
  else shell.style.display = 'none';
}

export class AgentsWindow extends Desk {
  #sidebar = h('nav.ui-sidebar');
  #title = h('.ui-2tt8l3e');
  #shellArea = h('.content');
  #panel = h('.ui-8ap3n6l', { 'data-component': 'agent-panel' }, this.#title, this.#shellArea);
  #shells = new Map();
  #redraws = [redrawer(this.#sidebar, agentsSidebar), redrawer(this.#title, chatTitle)];

  constructor() {
    super(AgentsBox);
    window.vscode = { context: { configuration: () => ({ workspace: null }) } };
    document.title = 'Cursor Agents';
    document.body.dataset.cursorGlassMode = true;
    const tools = h('.ui-4sd9p2n', h('.monaco-editor', this.editor), h('.xterm', this.terminal));
    document.body.append(hiddenWorkbench(), h('.ui-1gl4s5r', this.#sidebar, this.#panel, tools));
    for (const key of [...state.visitedKeys, state.openKey]) this.open(chatByKey(key));
    this.editor.focus();
  }

  /** Earlier conversations stay in the page, hidden and no longer kept up to date. */
  show({ chat, root }) {
    this.#shells.get(chat.key)?.remove();
    for (const shell of this.#shells.values()) hide(shell);
    const shown = generationIs('G5') ? h('.ui-3pn7l0k', root) : root;
    this.#shells.set(chat.key, shown);
    state.visitedKeys = [...this.#shells.keys()];
    this.#shellArea.append(shown);
  }

  drawChrome() {
    for (const redraw of this.#redraws) redraw(listed());
    if (generationIs('G5')) setAttributes(this.#panel, { 'data-glass-agent-id': findChat().id ?? '' });
  }
}
