import { badRequest, TelegramError } from './errors.js';
import { imageSize } from './image-size.js';

export const MIB = 1024 * 1024;
const MAX_DOWNLOAD_BYTES = 20 * MIB;
const PATH_LIFETIME_MS = 3600_000;
const THUMBNAIL_SIDES = [90, 320];
const PLACES = {
  photo: ['photos', '.jpg'],
  document: ['documents', ''],
  voice: ['voice', '.oga'],
  sticker: ['stickers', '.webp'],
};

export class Files {
  #byId = new Map();

  constructor(clock) {
    this.clock = clock;
  }

  /** Returns what a message holds: the name and bytes, and how the Bot API describes them. */
  add(kind, { name, bytes }, details) {
    const attachment = { name, bytes: Buffer.from(bytes) };
    const described =
      kind === 'photo' ? this.#addSizes(attachment) : { ...details, ...this.#store(kind, attachment) };
    return Object.defineProperty(attachment, 'described', { value: described });
  }

  find(id) {
    return this.#byId.get(id)?.attachment;
  }

  prepareDownload(id) {
    if (!id) throw badRequest('file_id not specified');
    const stored = this.#byId.get(id);
    if (!stored) throw badRequest('invalid file_id');
    if (stored.attachment.bytes.length > MAX_DOWNLOAD_BYTES) throw badRequest('file is too big');
    stored.validUntil = this.clock.now() + PATH_LIFETIME_MS;
    return { ...stored.described, file_path: stored.path };
  }

  download(path) {
    const stored = [...this.#byId.values()].find((each) => each.path === path);
    if (!stored || this.clock.now() > stored.validUntil) throw new TelegramError(404, 'Not Found');
    return stored.attachment.bytes;
  }

  /** Only the last size has the photo's bytes, so that a test notices when another is fetched. */
  #addSizes(attachment) {
    const { width, height } = imageSize(attachment.bytes) ?? { width: 1280, height: 960 };
    const longSide = Math.max(width, height);
    const thumbnails = THUMBNAIL_SIDES.filter((side) => side < longSide).map((side) => ({
      ...this.#store('photo', {
        bytes: attachment.bytes.subarray(0, (attachment.bytes.length * side) / longSide),
      }),
      width: Math.ceil((width * side) / longSide),
      height: Math.ceil((height * side) / longSide),
    }));
    return [...thumbnails, { ...this.#store('photo', attachment), width, height }];
  }

  #store(kind, attachment) {
    const number = this.#byId.size;
    const [folder, extension] = PLACES[kind];
    const path = `${folder}/file_${number}${extension || (/\.\w+$/.exec(attachment.name)?.[0] ?? '')}`;
    const described = {
      file_id: `AgAC-${kind}_${number}`,
      file_unique_id: `AQAD${number}`,
      file_size: attachment.bytes.length,
    };
    this.#byId.set(described.file_id, { attachment, described, path, validUntil: -Infinity });
    return described;
  }
}
