// Images travel inside the prompt's one message, so they are shrunk until all of them fit.

/** @import {Attachment} from '../types.js' */

const MAX_IMAGES = 8;
/** Of base64, for all of a prompt's images. The rest of the 1 MB is for its text. */
const MAX_TOTAL_LENGTH = 880_000;
/** Longest edge and JPEG quality, from best to least. Below the last, text in a screenshot is lost. */
const STEPS = [
  [2048, 0.85],
  [2048, 0.7],
  [1600, 0.7],
  [1280, 0.65],
  [1024, 0.6],
  [800, 0.5],
];
// Not JPEG: drawing a photo afresh also drops the place where it was taken.
const SENT_UNCHANGED = ['image/png', 'image/gif', 'image/webp'];

/** Its message is for the user. */
export class ImageError extends Error {}

/** @param {Attachment} image */
export function dataUrl({ mimeType, data }) {
  return `data:${mimeType};base64,${data}`;
}

/**
 * @param {Attachment[]} attached These give up room to the new ones.
 * @param {File[]} files
 * @returns {Promise<Attachment[]>} All of them.
 */
export async function attach(attached, files) {
  const count = attached.length + files.length;
  if (count > MAX_IMAGES) throw new ImageError(`A prompt can have at most ${MAX_IMAGES} images.`);
  const share = Math.floor(MAX_TOTAL_LENGTH / count);
  const images = [];
  for (const image of attached) {
    const fits = image.data.length <= share;
    images.push(fits ? image : shrink(await decode(dataUrl(image), image.name), image.name, share));
  }
  for (const file of files) images.push(await fromFile(file, share));
  return images;
}

/**
 * @param {File} file
 * @param {number} room
 * @returns {Promise<Attachment>}
 */
async function fromFile(file, room) {
  const name = file.name.slice(-100) || 'image';
  const url = URL.createObjectURL(file);
  try {
    const picture = await decode(url, name);
    const isKept = SENT_UNCHANGED.includes(file.type) && Math.ceil(file.size / 3) * 4 <= room;
    return isKept ? { name, mimeType: file.type, data: await base64Of(file) } : shrink(picture, name, room);
  } finally {
    URL.revokeObjectURL(url);
  }
}

/**
 * @param {string} url
 * @param {string} name
 * @returns {Promise<HTMLImageElement>}
 */
function decode(url, name) {
  return new Promise((resolve, reject) => {
    const picture = new Image();
    picture.onload = () => resolve(picture);
    picture.onerror = () => reject(new ImageError(`“${name}” is not an image that this browser can read.`));
    picture.src = url;
  });
}

/**
 * @param {File} file
 * @returns {Promise<string>}
 */
function base64Of(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(',')[1]);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

/**
 * @param {HTMLImageElement} picture
 * @param {string} name
 * @param {number} room
 * @returns {Attachment}
 */
function shrink(picture, name, room) {
  const canvas = document.createElement('canvas');
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  for (const [edge, quality] of STEPS) {
    const scale = Math.min(1, edge / Math.max(picture.naturalWidth, picture.naturalHeight));
    canvas.width = Math.max(1, Math.round(picture.naturalWidth * scale));
    canvas.height = Math.max(1, Math.round(picture.naturalHeight * scale));
    // JPEG has no transparency, and would make it black.
    context.fillStyle = 'white';
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.imageSmoothingQuality = 'high';
    context.drawImage(picture, 0, 0, canvas.width, canvas.height);
    const data = canvas.toDataURL('image/jpeg', quality).split(',')[1];
    if (data && data.length <= room)
      return { name: `${name.replace(/\.\w+$/, '')}.jpg`, mimeType: 'image/jpeg', data };
  }
  throw new ImageError(
    `“${name}” cannot be made small enough to fit in one message. Send fewer images at once.`,
  );
}
