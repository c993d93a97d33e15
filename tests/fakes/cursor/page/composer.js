// A mounted chat: transcript, toolbar and input box.
import { inner, outer } from '../drift/hook.js';
import { stop } from './agent.js';
import { own } from './controls.js';
import { h, setAttributes } from './dom.js';
import { acceptPastedImages } from './images.js';
import { generationIs, inAgentsWindow, state } from './state.js';
import { toolbar } from './toolbar.js';
import { Transcript } from './transcript.js';

function frame(bar) {
  if (!inAgentsWindow()) return h('.pane-body', bar);
  if (!generationIs('G5')) return h('.agent-panel-conversation-shell', bar);
  setAttributes(bar, { 'data-component': 'agent-conversation-composer' });
  return h('.ui-3pn7l0k', { 'data-agent-panel-conversation-shell': '' }, bar);
}

export class Composer {
  #hasBar = !(inAgentsWindow() && generationIs('G4'));
  #bar;
  #box;
  #toolbar;
  #typeahead = h('.typeahead-popover', 'No matches');

  constructor(chat, Box) {
    this.chat = chat;
    this.#box = new Box(chat, () => this.#buttonMeaning());
    this.#toolbar = toolbar(chat);
    this.input = this.#box.input;
    this.transcript = new Transcript(chat);
    acceptPastedImages(this.#box.root, chat);
    const parts = [this.#toolbar.root, this.#box.root];
    const place = { 'data-composer-location': chat.inEditor ? 'editor' : 'pane' };
    this.#bar = this.#hasBar ? h('.composer-bar.editor', place, parts) : h('.ui-9fl3x0c', parts);
    this.root = own(frame(this.#bar), chat);
    inner(state.options.cardsBesideBar ? this.root : this.#bar).prepend(outer(this.transcript.root));
  }

  redrawTranscript() {
    const old = this.transcript.root;
    this.transcript = new Transcript(this.chat);
    old.replaceWith(this.transcript.root);
    this.transcript.sync();
  }

  update() {
    const { id, status } = this.chat;
    if (this.#hasBar)
      setAttributes(this.#bar, { ...(id && { 'data-composer-id': id }), 'data-composer-status': status });
    else if (generationIs('G5')) {
      setAttributes(this.#bar, { 'data-composer-status': status });
      if (id) setAttributes(this.root, { 'data-glass-agent-id': id });
    }
    this.#toolbar.update();
    this.#box.update();
    if (this.input.typeaheadIsOpen()) document.body.append(this.#typeahead);
    else this.#typeahead.remove();
  }

  /** One button stops, sends or starts dictation, so a blind click does harm. */
  #buttonMeaning() {
    if (this.chat.busy)
      return { glyph: 'debug-stop', label: 'Stop', control: 'stop', act: () => stop(this.chat) };
    if (this.input.isEmpty()) return { glyph: 'mic', label: 'Voice input', control: 'decoy' };
    return { glyph: 'arrow-up-two', label: 'Send', act: () => this.input.submit() };
  }
}
