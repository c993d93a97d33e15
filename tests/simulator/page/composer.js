// The open chat: transcript, toolbar and input box.
import { stop } from './agent.js';
import { control } from './controls.js';
import { h, icon, patch, setAttributes, setChildren } from './dom.js';
import { Input } from './input.js';
import { generationIs, state } from './state.js';
import { toolbar } from './toolbar.js';
import { Transcript } from './transcript.js';

const PIXEL = 'data:image/gif;base64,R0lGODlhAQABAIAAAGaZzAAAACH5BAAAAAAALAAAAAABAAEAAAICRAEAOw==';

function modelPicker() {
  if (generationIs('G1')) return h('.composer-unified-dropdown-model', 'Auto');
  const name = generationIs('G4') ? 'vscode-model-picker__trigger' : 'ui-model-picker__trigger';
  return h(`button.${name}`, { 'aria-haspopup': 'menu' }, h(`span.${name}-text`, 'Auto'));
}

export class Composer {
  #bar = h('.composer-bar.editor', { 'data-composer-location': 'pane' });
  #toolbar = h('div', { id: 'composer-toolbar-section' });
  #toolbarShown;
  #pills = h('div');
  #field = h('.aislash-editor-grid');
  #placeholder = h('.aislash-editor-placeholder', 'Plan, search, build anything');
  #typeahead = h('.typeahead-popover', 'No matches');
  #button = control(h('.anysphere-icon-button'), () => this.#buttonMeaning());

  constructor(chat) {
    this.chat = chat;
    this.input = new Input(chat);
    this.transcript = new Transcript(chat);
    const box = h(
      '.ai-input-full-input-box.full-input-box',
      this.#pills,
      this.#field,
      h(
        '.composer-bar-input-buttons',
        { 'data-mode': 'agent' },
        h('.composer-unified-dropdown', { 'data-mode': 'agent' }, 'Agent'),
        modelPicker(),
        h(
          '.composer-button-area',
          h('input', { type: 'file', accept: 'image/*', hidden: '' }),
          h('.send-with-mode', this.#button),
        ),
      ),
    );
    this.#bar.append(this.#toolbar, box);
    this.root = h('.pane-body', this.#bar);
    (state.options.cardsBesideBar ? this.root : this.#bar).prepend(this.transcript.root);
  }

  redrawTranscript() {
    const old = this.transcript.root;
    this.transcript = new Transcript(this.chat);
    old.replaceWith(this.transcript.root);
    this.transcript.sync();
  }

  update() {
    const { chat, input } = this;
    if (chat.id) setAttributes(this.#bar, { 'data-composer-id': chat.id });
    setAttributes(this.#bar, { 'data-composer-status': chat.status });

    const shown = JSON.stringify([chat.queue, chat.questionnaire, state.settings.decoys]);
    if (shown !== this.#toolbarShown) this.#toolbar.replaceChildren(...toolbar(chat));
    this.#toolbarShown = shown;

    const pill = () => h('.context-pill.context-pill-image', h('img.image-pill-img', { src: PIXEL }));
    patch(this.#pills, h('div', Array.from({ length: chat.images }, pill)));
    setChildren(this.#field, input.read().text ? [input.element] : [input.element, this.#placeholder]);
    if (input.typeaheadIsOpen()) document.body.append(this.#typeahead);
    else this.#typeahead.remove();

    const { glyph } = this.#buttonMeaning();
    const stops = glyph === 'debug-stop' || null;
    patch(this.#button, h('.anysphere-icon-button', { 'data-stop-button': stops }, icon(glyph)));
  }

  /** One button stops, sends or starts dictation, so a blind click does harm. */
  #buttonMeaning() {
    if (this.chat.busy)
      return { glyph: 'debug-stop', label: 'Stop', control: 'stop', act: () => stop(this.chat) };
    if (this.input.isEmpty()) return { glyph: 'mic', label: 'Voice input', control: 'decoy' };
    return { glyph: 'arrow-up-two', label: 'Send', act: () => this.input.submit() };
  }
}
