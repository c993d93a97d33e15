import { el, show, showPending } from '../common/dom.js';
import { iconButton } from '../common/icons.js';

/** @import {App, Attachment} from '../../types.js' */

const loadShrinker = () => import('../../state/images.js').catch(() => undefined);

/**
 * The draft's images, and the button that adds some.
 * @param {App} app
 */
export function attachments({ drafts, render }) {
  let chatId = '';
  let isBusy = false;
  /** @type {Attachment[] | undefined} */
  let shown;

  /** @param {File[]} files */
  async function add(files) {
    if (files.length === 0 || isBusy) return;
    const target = chatId;
    isBusy = true;
    drafts.setReason(target, '');
    const shrinker = await loadShrinker();
    try {
      if (shrinker) drafts.setImages(target, await shrinker.attach(drafts.images(target), files));
      else drafts.setReason(target, 'Images cannot be added until this page is reloaded.');
    } catch (error) {
      const isExplained = shrinker && error instanceof shrinker.ImageError;
      drafts.setReason(target, isExplained ? error.message : 'That image could not be read.');
    }
    isBusy = false;
    render();
  }

  /** @param {Attachment} image */
  function thumbnail(image) {
    const remove = () => {
      const rest = drafts.images(chatId).filter((other) => other !== image);
      if (!isBusy) drafts.setImages(chatId, rest);
    };
    const picture = el('img', { src: `data:${image.mimeType};base64,${image.data}`, alt: image.name });
    return el('div', 'thumbnail', picture, iconButton('close', `Remove ${image.name}`, remove));
  }

  const picker = el('input', { type: 'file', accept: 'image/*', multiple: '', hidden: '' });
  picker.addEventListener('change', () => {
    add([...(picker.files ?? [])]);
    picker.value = '';
  });
  const opener = iconButton('image', 'Attach an image', () => {
    // Now, as the camera may take the page off the network for a while.
    loadShrinker();
    picker.click();
  });
  const strip = el('div', 'thumbnails');

  return {
    strip,
    control: el('div', '', opener, picker),
    add,
    isBusy: () => isBusy,
    /** @param {string} id */
    update(id) {
      chatId = id;
      const images = drafts.images(chatId);
      if (images !== shown) strip.replaceChildren(...images.map(thumbnail));
      shown = images;
      show(strip, images.length > 0);
      showPending(opener, isBusy, chatId === '');
    },
  };
}
