import { attach } from './agent.js';
import { h } from './dom.js';

const PIXEL = 'data:image/gif;base64,R0lGODlhAQABAIAAAGaZzAAAACH5BAAAAAAALAAAAAABAAEAAAICRAEAOw==';

export function imagePills(count, selector = '.context-pill.context-pill-image') {
  return Array.from({ length: count }, () => h(selector, h('img.image-pill-img', { src: PIXEL })));
}

export function fileInput(chat) {
  const input = h('input', { type: 'file', accept: 'image/*', multiple: '', hidden: '' });
  input.addEventListener('change', () => {
    attach(chat, input.files);
    input.value = ''; // So a second change event finds nothing to attach.
  });
  return input;
}

export function acceptPastedImages(box, chat) {
  const onPaste = (event) => {
    if (!event.clipboardData?.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    attach(chat, event.clipboardData.files);
  };
  box.addEventListener('paste', onPaste, true);
}
