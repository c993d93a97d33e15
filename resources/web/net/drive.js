import { newCommandId } from './command-id.js';
import { hrefs } from '../state/router.js';

/** @import {Reply} from './queries.js' */
/** @import {App, Operator} from '../types.js' */

/** An order has several steps, and each may wait a minute for someone who is typing in Cursor. */
const PATIENCE_MS = 180_000;
const IN_DOUBT = 'Your computer did not answer, so that may or may not have worked. Look under Drive.';

/**
 * By order. One that is given again keeps its id, so that it starts no second operator.
 * @type {Map<string, string>}
 */
const idsInDoubt = new Map();

/** @param {Operator} operator */
export const isLive = ({ status }) => ['starting', 'active', 'background', 'paused'].includes(status);

/**
 * For what takes Cursor or a model a while.
 * @param {App} app
 * @param {string} path
 * @param {object} json
 */
export function postPatiently({ pairing }, path, json) {
  return pairing.call('POST', path, json, PATIENCE_MS);
}

/**
 * Gives an order about an operator, and follows a switch to its chat.
 * @param {App} app
 * @param {{action: string} & Record<string, string>} order
 * @returns {Promise<Reply>}
 */
export async function direct(app, order) {
  const key = JSON.stringify(order);
  const commandId = idsInDoubt.get(key) ?? newCommandId();
  idsInDoubt.set(key, commandId);
  const reply = await postPatiently(app, '/api/operators', { ...order, commandId });
  if (!reply.ok && !reply.code) return { ok: false, error: IN_DOUBT };
  idsInDoubt.delete(key);
  if (reply.ok && order.action === 'switch') app.router.go(hrefs.chat(reply.data.operator.chatId));
  return reply;
}
