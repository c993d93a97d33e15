import { LONG_TIMEOUT_MS } from './api.js';
import { newCommandId } from './command-id.js';
import { hrefs } from '../state/router.js';

/** @import {Reply} from './queries.js' */
/** @import {App, Operator} from '../types.js' */

const IN_DOUBT = 'Your computer did not answer, so that may or may not have worked. Look under Drive.';

/**
 * By order. One that is given again keeps its id, so that it starts no second operator.
 * @type {Map<string, string>}
 */
const idsInDoubt = new Map();

/** @param {Operator} operator */
export const isLive = ({ status }) => ['starting', 'active', 'background', 'paused'].includes(status);

/**
 * Gives an order about an operator, and follows a switch to its chat.
 * @param {Pick<App, 'api' | 'router'>} app
 * @param {{action: string} & Record<string, string>} order
 * @returns {Promise<Reply>}
 */
export async function sendOrder(app, order) {
  const key = JSON.stringify(order);
  const commandId = idsInDoubt.get(key) ?? newCommandId();
  idsInDoubt.set(key, commandId);
  const reply = await app.api.call('POST', '/api/operators', { ...order, commandId }, LONG_TIMEOUT_MS);
  if (!reply.ok && !reply.code) return { ok: false, error: IN_DOUBT };
  idsInDoubt.delete(key);
  if (reply.ok && order.action === 'switch') app.router.go(hrefs.chat(reply.data.operator.chatId));
  return reply;
}
