// For the fake's own tests: the fake on a clock that stands still, with grammY as its client.
import assert from 'node:assert/strict';
import { Api } from 'grammy';
import { startTelegram } from './index.js';

export const HOUR = 3600;

export const keyboard = (...rows) => ({ reply_markup: { inline_keyboard: rows } });
export const button = (text, data = text) => ({ text, callback_data: data });

/** As much of a PNG as tells its size. */
export function pngHeader(width, height) {
  const bytes = Buffer.alloc(64);
  bytes.write('89504e470d0a1a0a0000000d49484452', 'hex');
  bytes.writeUInt32BE(width, 16);
  bytes.writeUInt32BE(height, 20);
  return bytes;
}

export const fails = (call, status, description, parameters = {}) =>
  assert.rejects(call, { error_code: status, description, parameters });
export const refused = (call, reason, parameters) => fails(call, 400, `Bad Request: ${reason}`, parameters);

/** Each call through `api` moves the clock 4 s, which keeps it within every limit. `hasty` takes no time. */
export async function setUp(test, options) {
  let now = Date.UTC(2026, 0, 1);
  const pass = (seconds) => (now += seconds * 1000);
  const telegram = await startTelegram({ now: () => now, ...options });
  test.after(() => telegram.close());
  const clientFor = (token) => new Api(token, { apiRoot: telegram.url });
  const [api, hasty] = [clientFor(telegram.token), clientFor(telegram.token)];
  api.config.use((call, ...request) => {
    pass(4);
    return call(...request);
  });
  const ann = telegram.addUser({ firstName: 'Ann', username: 'ann', started: true });
  const addGroup = (group) => telegram.addGroup({ members: [ann], ...group });

  let offset = 0;
  /** The updates since the last look. */
  async function news() {
    const updates = telegram.pendingUpdates.some(({ update_id: id }) => id >= offset)
      ? await api.getUpdates({ offset })
      : [];
    offset = (updates.at(-1)?.update_id ?? offset - 1) + 1;
    return updates;
  }
  const newMessages = async () => (await news()).map(({ message }) => message).filter(Boolean);

  return { telegram, api, hasty, clientFor, pass, ann, addGroup, forum: addGroup(), news, newMessages };
}
