import { onDemand } from '../../on-demand.js';
import { el, show, showPending } from '../kit/dom.js';
import { iconButton } from '../kit/icons.js';

/** @import {App, Attachment} from '../../types.js' */

/**
 * The draft's images, and the button that adds some.
 * @param {App} app
 */
export function attachments(app) {
  const { drafts, render } = app;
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
    await onDemand(
      app,
      () => import('../../images.js'),
      async ({ attach, ImageError }) => {
        try {
          drafts.setImages(target, await attach(drafts.images(target), files));
        } catch (error) {
          drafts.setReason(
            target,
            error instanceof ImageError ? error.message : 'That image could not be read.',
          );
        }
      },
    );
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
  const opener = iconButton('image', 'Attach an image', () => picker.click());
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
