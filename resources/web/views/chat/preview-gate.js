import { onDemand } from '../on-demand.js';
import { el } from '../common/dom.js';

/** Nobody dictates more, and it fits in one request of the API. */
const MAX_LENGTH = 4000;

/**
 * Stands before the prompt pipeline, whose code is fetched only by those who use it.
 * @param {import('../../types.js').App} app
 * @param {() => void} send Sends the draft as it is.
 */
export function previewGate(app, send) {
  const { connection, drafts } = app;
  const node = el('div');
  /** @type {ReturnType<typeof import('./preview.js').previewBar> | undefined} */
  let bar;

  return {
    node,
    /** @param {string} chatId */
    submit(chatId) {
      const { drive, link } = connection;
      const text = drafts.text(chatId);
      const isPlain = !drive || text.length > MAX_LENGTH || !text.trim() || drafts.images(chatId).length > 0;
      // While the computer is away a prompt can wait for it, as it is; an order cannot.
      const isForUs = drive && new RegExp(drive.controlPattern, 'i').test(text);
      if (isPlain || !(isForUs || (drive.isOn && link === 'online'))) return send();
      onDemand(
        app,
        () => import('./preview.js'),
        ({ previewBar }) => {
          if (!bar) node.append((bar = previewBar(app, send)).node);
          bar.submit(chatId);
        },
      );
    },
    /** @param {string} chatId */
    update: (chatId) => bar?.update(chatId),
  };
}
