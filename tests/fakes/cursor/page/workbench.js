// The editor window around the chat.
import { findChat } from './chats.js';
import { decoy } from './controls.js';
import { Desk } from './desk.js';
import { h, redrawer } from './dom.js';
import { EditorBox } from './editor-box.js';
import { generationIs, state } from './state.js';
import { chatList, editorTab, listed, newChatButton } from './tabs.js';

function title() {
  const { file, project, authority } = state.options;
  const [kind, host] = authority.split('+');
  const remote = authority ? ` [${kind === 'wsl' ? 'WSL' : 'SSH'}: ${host}]` : '';
  return generationIs('G4') ? `${file} — ${project}${remote}` : `${file} - ${project}${remote} - Cursor`;
}

function fileTabs() {
  const names = [state.options.file, state.planTab].filter(Boolean);
  const tab = (name) => {
    const open = name === names.at(-1);
    return h(
      open ? '.tab.active' : '.tab',
      { role: 'tab', 'aria-selected': open, 'data-resource-name': name },
      h('a.label-name', name),
    );
  };
  return [names.map(tab), decoy(h('button', 'Run'))];
}

export class Workbench extends Desk {
  #tabs = h('.ui-3tb9s1e');
  #fileTabs = h('.tabs-container', { role: 'tablist' });
  #groups = h('.grid-view-container');
  #pane = h('.content');
  #redraws = [redrawer(this.#tabs, chatList), redrawer(this.#fileTabs, fileTabs)];

  constructor() {
    super(EditorBox);
    const { file, project, path, authority } = state.options;
    const uri = { scheme: authority ? 'vscode-remote' : 'file', authority, path };
    window.vscode = { context: { configuration: () => ({ workspace: { id: project, uri } }) } };
    document.title = title();
    document.body.append(this.#chrome(file, project));
    this.open(findChat());
    for (const chat of state.chats) if (chat.inEditor) this.openAsEditorTab(chat);
    this.editor.focus();
  }

  show(composer) {
    this.#pane.replaceChildren(composer.root);
  }

  drawChrome() {
    const shown = [listed(), state.planTab];
    for (const redraw of this.#redraws) redraw(shown);
  }

  openAsEditorTab(chat) {
    const tabs = h('.tabs-container', { role: 'tablist' });
    const group = this.#redraws.length;
    this.#redraws.push(redrawer(tabs, () => editorTab(chat, true, group)));
    this.mount(chat, ({ root }) => this.#groups.append(h('.editor-group-container', tabs, root)));
  }

  #chrome(file, project) {
    const part = (name, ...children) => h(`.part.${name}`, { id: `workbench.parts.${name}` }, ...children);
    this.#groups.append(h('.editor-group-container', this.#fileTabs, h('.monaco-editor', this.editor)));
    return h(
      '.monaco-workbench',
      part('titlebar', h('.window-title', document.title)),
      part('sidebar', h('h3', project), h('div', file), h('div', 'package.json')),
      part('editor', this.#groups),
      part('panel', h('h3', 'Terminal'), h('.xterm', this.terminal)),
      part('auxiliarybar', h('.title', this.#tabs, newChatButton()), this.#pane),
      part('statusbar', 'main'),
    );
  }
}
