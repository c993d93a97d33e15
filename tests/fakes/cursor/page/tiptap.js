// The Agents window's text boxes: real TipTap editors.
import { Editor, Node } from '@tiptap/core';
import { Document } from '@tiptap/extension-document';
import { HardBreak } from '@tiptap/extension-hard-break';
import { Paragraph } from '@tiptap/extension-paragraph';
import { Text } from '@tiptap/extension-text';
import { Placeholder, UndoRedo } from '@tiptap/extensions';
import { h } from './dom.js';
import { PromptBox } from './prompt-box.js';
import { view } from './state.js';

const Mention = Node.create({
  name: 'mention',
  group: 'inline',
  inline: true,
  atom: true,
  addAttributes: () => ({ name: { default: '' } }),
  renderHTML: ({ node: { attrs } }) =>
    h('span.mention', { 'data-mention-name': attrs.name, 'data-typeahead-type': 'file' }, `@${attrs.name}`),
  renderText: ({ node }) => `@${node.attrs.name}`,
});

/** Content is given as JSON, since Trusted Types forbid parsing a string. */
export function documentOf(text, mention) {
  const lines = text.split('\n').map((line) => (line ? [{ type: 'text', text: line }] : []));
  if (mention) lines[0].unshift({ type: 'mention', attrs: { name: mention } }, { type: 'text', text: ' ' });
  return { type: 'doc', content: lines.map((content) => ({ type: 'paragraph', content })) };
}

export function textOf(editor) {
  return editor.getText({ blockSeparator: '\n' });
}

export function tiptap({ content, placeholder, onUpdate, handleKeyDown }) {
  const element = h('.ui-prompt-input-editor__input', { spellcheck: false });
  const editor = new Editor({
    element: { mount: element },
    extensions: [
      Document,
      Paragraph,
      Text,
      HardBreak,
      Mention,
      UndoRedo,
      Placeholder.configure({ placeholder }),
    ],
    content,
    injectCSS: false,
    editorProps: { handleKeyDown: (_, event) => handleKeyDown?.(event) },
    onUpdate: () => onUpdate(editor),
  });
  return { element, editor };
}

export class TipTapInput extends PromptBox {
  #editor;

  constructor(chat) {
    super(chat);
    const { element, editor } = tiptap({
      content: chat.draft ?? documentOf(''),
      placeholder: 'Send follow-up',
      handleKeyDown: (event) => this.keyDown(event),
      onUpdate(changed) {
        chat.draft = changed.getJSON();
        view.chatChanged();
      },
    });
    this.element = element;
    this.#editor = editor;
  }

  /** What TipTap holds, whatever the DOM says. */
  read() {
    const mentions = [];
    this.#editor.state.doc.descendants(({ type, attrs }) => {
      if (type.name === 'mention') mentions.push(attrs.name);
    });
    return { text: textOf(this.#editor), mentions };
  }

  set(text, mention) {
    this.#editor.commands.setContent(documentOf(text, mention));
  }

  // TipTap's own focus command waits for a frame, which a hidden window never draws.
  focus() {
    this.#editor.commands.setTextSelection(this.#editor.state.doc.content.size);
    this.#editor.view.focus();
  }
}
