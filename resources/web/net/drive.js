import { LONG_TIMEOUT_MS } from './api.js';
import { hrefs } from '../state/router.js';

/** @import {Reply} from './queries.js' */
/** @import {App} from '../types.js' */

const IN_DOUBT = 'Your computer did not answer, so that may or may not have worked. Look under Drive.';

/**
 * Gives an order about an operator, and follows a switch to its chat.
 * @param {Pick<App, 'api' | 'router'>} app
 * @param {import('./operations.js').Operations['POST /api/operators']} order
 * @returns {Promise<Reply>}
 */
export async function sendOrder(app, order) {
  const reply = await app.api.callOnce('POST /api/operators', order, LONG_TIMEOUT_MS);
  if (!reply.ok && !reply.code) return { ok: false, error: IN_DOUBT };
  if (reply.ok && order.action === 'switch') app.router.go(hrefs.chat(reply.data.operator.chatId));
  return reply;
}
