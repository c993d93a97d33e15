// The editor window's prompt box: a real Lexical editor.
import { createEmptyHistoryState, registerHistory } from '@lexical/history';
import { registerPlainText } from '@lexical/plain-text';
import { registerRichText } from '@lexical/rich-text';
import {
  $createLineBreakNode,
  $createParagraphNode,
  $createTextNode,
  $getRoot,
  $setSelection,
  COMMAND_PRIORITY_HIGH,
  createEditor,
  KEY_DOWN_COMMAND,
} from 'lexical';
import { h } from './dom.js';
import { MentionNode } from './mention-node.js';
import { PromptBox } from './prompt-box.js';
import { state, view } from './state.js';

const histories = new Set();

export function forgetUndoHistory() {
  for (const { undoStack } of histories) undoStack.length = 0;
}

function $fill(text, mention) {
  let paragraph = $createParagraphNode();
  $getRoot().clear().append(paragraph);
  if (mention) paragraph.append(new MentionNode(`@${mention}`).setMode('token'), $createTextNode(' '));
  text.split('\n').forEach((line, index) => {
    if (index && state.options.richText) $getRoot().append((paragraph = $createParagraphNode()));
    else if (index) paragraph.append($createLineBreakNode());
    if (line) paragraph.append($createTextNode(line));
  });
}

export class Input extends PromptBox {
  element = h('.aislash-editor-input', {
    contenteditable: true,
    role: 'textbox',
    spellcheck: false,
  });

  #editor = createEditor({ namespace: 'composer', nodes: [MentionNode], onError: reportError });
  #history = createEmptyHistoryState();

  constructor(chat) {
    super(chat);
    const editor = this.#editor;
    editor.setRootElement(this.element);
    (state.options.richText ? registerRichText : registerPlainText)(editor);
    registerHistory(editor, this.#history, 300);
    histories.add(this.#history);
    editor.registerCommand(KEY_DOWN_COMMAND, (event) => this.keyDown(event), COMMAND_PRIORITY_HIGH);
    if (chat.draft) editor.setEditorState(editor.parseEditorState(chat.draft));
    else this.set('');
    editor.registerUpdateListener(({ editorState }) => {
      chat.draft = JSON.stringify(editorState);
      view.chatChanged();
    });
  }

  /** What Lexical holds, whatever the DOM says. Paragraphs are joined by one newline. */
  read() {
    return this.#editor.getEditorState().read(() => {
      const paragraphs = $getRoot().getChildren();
      const nodes = $getRoot().getAllTextNodes();
      return {
        text: paragraphs.map((paragraph) => paragraph.getTextContent()).join('\n'),
        mentions: nodes.filter((node) => node instanceof MentionNode).map((node) => node.__text.slice(1)),
      };
    });
  }

  set(text, mention) {
    const fill = () => {
      $fill(text, mention);
      // Placing the caret would take the focus.
      if (document.activeElement === this.element) $getRoot().selectEnd();
      else $setSelection(null);
    };
    this.#editor.update(fill, { discrete: true });
  }

  /** Until then Lexical holds on to the element, and so to the whole chat. */
  release() {
    this.#editor.setRootElement(null);
    histories.delete(this.#history);
  }

  focus() {
    this.element.focus();
    this.#editor.update(() => $getRoot().selectEnd(), { discrete: true });
  }
}
