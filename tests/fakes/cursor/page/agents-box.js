// The Agents window's input box, with its pickers and its one button.
import { control } from './controls.js';
import { h, icon, patch, redrawer, setAttributes } from './dom.js';
import { fileInput, imagePills } from './images.js';
import { modeButtons } from './mode-menu.js';
import { modelPicker } from './model-menu.js';
import { generationIs, state } from './state.js';
import { TipTapInput } from './tiptap.js';

const BUTTON = 'button.ui-prompt-input-submit-button';
const FACES = {
  mic: { 'aria-label': 'Start voice input' },
  'arrow-up-two': { 'aria-label': 'Send message', 'data-state': 'send' },
  'debug-stop': { 'aria-label': 'Stop generation', 'data-state': 'stop' },
};

export class AgentsBox {
  #chat;
  #meaning;
  #previews = h('div');
  #pickers = h('.ui-6pk2r8s');
  #button;
  #prompt;
  #drawPreviews = redrawer(this.#previews, () =>
    imagePills(this.#chat.images.length, '.ui-prompt-input-image-preview'),
  );
  #drawPickers = redrawer(this.#pickers, () => [modeButtons(this.#chat), modelPicker(this.#chat)]);

  constructor(chat, meaning) {
    this.#chat = chat;
    this.#meaning = meaning;
    this.input = new TipTapInput(chat);
    this.#button = control(h(BUTTON), meaning);
    this.#prompt = h(
      '.ui-prompt-input',
      this.#previews,
      this.input.element,
      h('.ui-0ft6b4r', this.#pickers, fileInput(chat), this.#button),
    );
    this.root = h('.agent-panel-followup-input', this.#prompt);
  }

  update() {
    const { id, images, mode, model } = this.#chat;
    if (id && generationIs('G4') && !generationIs('G5'))
      setAttributes(this.#prompt, { 'data-sidebar-file-drop-editor-agent-id': id });
    this.#drawPreviews(images);
    this.#drawPickers([mode, model, state.settings]);
    const { glyph } = this.#meaning();
    patch(this.#button, h(BUTTON, FACES[glyph], icon(glyph)));
  }
}
