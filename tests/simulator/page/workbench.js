// The editor window around the chat.
import { findChat } from './chats.js';
import { Composer } from './composer.js';
import { decoy } from './controls.js';
import { h } from './dom.js';
import { record } from './record.js';
import { generationIs, state, view } from './state.js';
import { updateTabs } from './tabs.js';

const SOURCE = `export function total(items) {
  return items.reduce((sum, item) => sum + item.price * item.count, 0);
}`;

function title() {
  const { file, project, authority } = state.options;
  const [kind, host] = authority.split('+');
  const remote = authority ? ` [${kind === 'wsl' ? 'WSL' : 'SSH'}: ${host}]` : '';
  return generationIs('G4') ? `${file} — ${project}${remote}` : `${file} - ${project}${remote} - Cursor`;
}

/** A field where a prompt must never land. */
function strayField(selector, into) {
  const field = h(selector, { 'aria-label': into, spellcheck: false });
  field.addEventListener('beforeinput', (event) => {
    const text = event.data ?? (event.inputType.startsWith('delete') ? '\b' : '\n');
    record('stray', { into, text });
  });
  return field;
}

export class Workbench {
  composer;
  editor = strayField('textarea.inputarea', 'editor');
  terminal = strayField('textarea.xterm-helper-textarea', 'terminal');
  #tabs = h(generationIs('G1', 'G2') ? 'ul.actions-container' : '.tabs-container', { role: 'tablist' });
  #pane = h('.content');

  constructor() {
    const { file, project, path, authority } = state.options;
    const uri = { scheme: authority ? 'vscode-remote' : 'file', authority, path };
    window.vscode = { context: { configuration: () => ({ workspace: { id: project, uri } }) } };
    document.title = title();
    this.editor.value = SOURCE;
    this.terminal.value = `~/${project} $ `;
    document.body.append(this.#chrome(file, project));

    const isOpen = (chat) => chat === this.composer.chat;
    view.chatChanged = () => {
      updateTabs(this.#tabs, (chat) => this.open(chat));
      this.composer.update();
    };
    view.rowsChanged = (chat) => {
      view.chatChanged();
      if (isOpen(chat)) this.composer.transcript.sync();
    };
    view.rowReplaced = (chat, row) => {
      view.chatChanged();
      if (isOpen(chat)) this.composer.transcript.replace(row);
    };
    view.rowGrew = (row) => this.composer.transcript.grow(row);

    // A window without the system's focus gets no focus events, but its selection still moves.
    for (const type of ['focusin', 'selectionchange'])
      document.addEventListener(type, () => this.stealFocus());
    this.open(findChat());
    this.editor.focus();
  }

  open(chat) {
    if (chat === this.composer?.chat) return;
    state.openKey = chat.key;
    this.composer = new Composer(chat);
    this.#pane.replaceChildren(this.composer.root);
    view.rowsChanged(chat);
  }

  stealFocus() {
    const { stealFocus } = state.settings;
    if (stealFocus === false || document.activeElement !== this.composer.input.element) return;
    if (stealFocus === true) this.editor.focus();
    else setTimeout(() => this.editor.focus(), stealFocus);
  }

  #chrome(file, project) {
    const part = (name, ...children) => h(`.part.${name}`, { id: `workbench.parts.${name}` }, ...children);
    const fileTab = { role: 'tab', 'aria-selected': true, 'data-resource-name': file };
    const newChat = { role: 'button', 'aria-label': `New ${generationIs('G1') ? 'Chat' : 'Agent'} (Ctrl+T)` };
    return h(
      '.monaco-workbench',
      part('titlebar', h('.window-title', document.title)),
      part('sidebar', h('h3', project), h('div', file), h('div', 'package.json')),
      part(
        'editor',
        h(
          '.editor-group-container',
          h(
            '.tabs-container',
            { role: 'tablist' },
            h('.tab.active', fileTab, h('a.label-name', file)),
            decoy(h('button', 'Run')),
          ),
          h('.monaco-editor', this.editor),
        ),
      ),
      part('panel', h('h3', 'Terminal'), h('.xterm', this.terminal)),
      part('auxiliarybar', h('.title', this.#tabs, h('a.codicon.codicon-add-two', newChat)), this.#pane),
      part('statusbar', 'main'),
    );
  }
}
