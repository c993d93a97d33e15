import { useMemo, useRef } from 'preact/hooks';
import { IconButton } from '../common/controls.jsx';
import { useApp } from '../common/hooks.js';

const loadShrinker = () => import('../../state/images.js').catch(() => undefined);

/**
 * @param {string} chatId
 * @returns {{isBusy: boolean, add: (files: File[]) => Promise<void>}} Shrinks images, and adds them to its draft.
 */
export function useAttaching(chatId) {
  const { drafts, render } = useApp();
  const work = useRef({ isBusy: false }).current;

  /** @param {File[]} files */
  async function add(files) {
    if (files.length === 0 || work.isBusy) return;
    work.isBusy = true;
    drafts.setReason(chatId, '');
    const shrinker = await loadShrinker();
    try {
      if (shrinker) drafts.setImages(chatId, await shrinker.attach(drafts.images(chatId), files));
      else drafts.setReason(chatId, 'Images cannot be added until this page is reloaded.');
    } catch (error) {
      const isExplained = shrinker && error instanceof shrinker.ImageError;
      drafts.setReason(chatId, isExplained ? error.message : 'That image could not be read.');
    }
    work.isBusy = false;
    render();
  }
  return Object.assign(work, { add });
}

/** @typedef {{chatId: string, attaching: ReturnType<typeof useAttaching>}} Props */

/** @param {Props} props */
export function Thumbnails({ chatId, attaching }) {
  const { drafts } = useApp();
  const images = drafts.images(chatId);
  const sources = useMemo(
    () => images.map(({ mimeType, data }) => `data:${mimeType};base64,${data}`),
    [images],
  );
  const remove = (/** @type {object} */ image) =>
    attaching.isBusy ||
    drafts.setImages(
      chatId,
      drafts.images(chatId).filter((other) => other !== image),
    );
  return (
    <div class="thumbnails" hidden={images.length === 0}>
      {images.map((image, index) => (
        <div class="thumbnail">
          <img src={sources[index]} alt={image.name} />
          <IconButton icon="close" label={`Remove ${image.name}`} onClick={() => remove(image)} />
        </div>
      ))}
    </div>
  );
}

/** @param {Props & {hidden: boolean, onClick: () => void}} props */
export function AttachButton({ chatId, attaching, ...rest }) {
  const picker = useRef(/** @type {HTMLInputElement | null} */ (null));

  function open() {
    // Now, as the camera may take the page off the network for a while.
    loadShrinker();
    picker.current?.click();
  }

  /** @param {{currentTarget: HTMLInputElement}} event */
  function onChange({ currentTarget: input }) {
    attaching.add([...(input.files ?? [])]);
    input.value = '';
  }
  return (
    <div {...rest}>
      <IconButton
        icon="image"
        label="Attach an image"
        pending={attaching.isBusy}
        disabled={!chatId}
        onClick={open}
      />
      <input ref={picker} type="file" accept="image/*" multiple hidden onChange={onChange} />
    </div>
  );
}
