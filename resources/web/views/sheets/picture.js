import { dataUrl } from '../../state/images.js';
import { clock } from '../words.js';
import { button, el, setAttribute, show, showPending, showText } from '../common/dom.js';
import { Fetched } from '../../state/fetched.js';
import { iconButton } from '../common/icons.js';
import { blankSlate } from '../common/parts.js';

/**
 * @param {import('../../types.js').App} app
 * @param {string} chatId Empty for the window that is shown.
 */
export function openPicture({ queries, render, sheets }, chatId) {
  /** @type {Fetched<import('../../types.js').Attachment>} */
  const picture = new Fetched(() => queries.ask('screenshot', chatId ? { chatId } : {}), render);
  const image = el('img', { alt: 'Cursor’s window' });
  const zoom = button('picture', () => zoom.classList.toggle('zoomed'), image);
  const caption = el('p', 'note');
  const blank = blankSlate('screen', picture.load);
  const retake = iconButton('refresh', 'Take another', picture.load);
  let shownAt = 0;

  const content = {
    node: el('div', 'picture-sheet', caption, zoom, blank.node),
    update() {
      const { data, at } = picture;
      if (data && at !== shownAt) setAttribute(image, 'src', dataUrl(data));
      shownAt = at;
      show(zoom, data !== undefined);
      showText(caption, data ? `Taken at ${clock(at)}; it does not update. Tap it to zoom.` : '');
      blank.update(picture.blank('No picture could be taken'));
      showPending(retake, picture.isLoading);
    },
  };
  picture.load();
  sheets.open('Picture of Cursor', content, { isFull: true, tools: [retake] });
}
