// What kind of answer each of a request's buttons gives.

/** @import {Action} from '../types.js' */

const ONE_OFF_TYPES = ['run', 'skip', 'approve', 'reject'];

/** @param {Action} action Any type we do not know counts as lasting, to be safe. */
export function isLasting({ type }) {
  return !ONE_OFF_TYPES.includes(type);
}

/** @param {Action} action */
export function isRefusal({ type }) {
  return type === 'skip' || type === 'reject';
}

/** @type {(a: Action, b: Action) => number} */
export const byPosition = (a, b) => (a.position ?? 0) - (b.position ?? 0);
