// The editor window's input box, with its pickers and its one button.
import { control } from './controls.js';
import { h, icon, patch, redrawer, setAttributes, setChildren } from './dom.js';
import { fileInput, imagePills } from './images.js';
import { Input } from './input.js';
import { modeDropdown } from './mode-menu.js';
import { modelPicker } from './model-menu.js';
import { state } from './state.js';

export class EditorBox {
  #chat;
  #meaning;
  #pills = h('div');
  #pickers = h('.ui-6pk2r8s');
  #field = h('.aislash-editor-grid');
  #placeholder = h('.aislash-editor-placeholder', 'Plan, search, build anything');
  #button;
  #buttons;
  #drawPills = redrawer(this.#pills, () => imagePills(this.#chat.images.length));
  #drawPickers = redrawer(this.#pickers, () => [modeDropdown(this.#chat), modelPicker(this.#chat)]);

  constructor(chat, meaning) {
    this.#chat = chat;
    this.#meaning = meaning;
    this.input = new Input(chat);
    this.#button = control(h('.anysphere-icon-button'), meaning);
    const area = h('.composer-button-area', fileInput(chat), h('.send-with-mode', this.#button));
    this.#buttons = h('.composer-bar-input-buttons', this.#pickers, area);
    this.root = h('.ai-input-full-input-box.full-input-box', this.#pills, this.#field, this.#buttons);
  }

  update() {
    const { input } = this;
    const { images, mode, model } = this.#chat;
    this.#drawPills(images);
    this.#drawPickers([mode, model, state.settings]);
    setAttributes(this.#buttons, { 'data-mode': mode });
    setChildren(this.#field, input.read().text ? [input.element] : [input.element, this.#placeholder]);
    const { glyph } = this.#meaning();
    const stops = glyph === 'debug-stop' || null;
    patch(this.#button, h('.anysphere-icon-button', { 'data-stop-button': stops }, icon(glyph)));
  }
}
