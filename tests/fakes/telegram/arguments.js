// Telegram reads every argument as text and makes the best of it. So does this, but it also tells.
import { Upload } from './envelope.js';
import { badRequest } from './errors.js';

const asText = (value) => (typeof value === 'string' ? value : JSON.stringify(value));
const isInteger = (value) => /^-?\d+$/.test(asText(value));
export const isObject = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);

export const string = (value) => ({ value: asText(value), fits: typeof value === 'string' });
export const integer = (value) => ({ value: parseInt(asText(value)) || 0, fits: isInteger(value) });
export const chatId = (value) => (/^@|^$/.test(asText(value)) ? string(value) : integer(value));
export const file = (value) => (value instanceof Upload ? { value, fits: true } : string(value));
export const boolean = (value) => ({
  value: /^(true|yes|1)$/i.test(asText(value)),
  fits: /^(true|false|1|0)$/i.test(asText(value)),
});

function json(hasShape, refusal) {
  return (value) => {
    try {
      const parsed = JSON.parse(asText(value));
      if (hasShape(parsed)) return { value: parsed, fits: true };
    } catch {
      // Refused below, like JSON of the wrong shape.
    }
    return { fits: false, refusal };
  };
}

/** Without a `refusal`, a bad value is ignored. */
export const object = (refusal) => json(isObject, refusal);
export const array = (refusal) => json(Array.isArray, refusal);

export function decodeArguments(raw, types, violate) {
  const params = {};
  for (const [name, given] of Object.entries(raw)) {
    if (!Object.hasOwn(types, name)) {
      violate('unknown-argument', name);
      params[name] = given;
      continue;
    }
    const { value, fits, refusal } = types[name](given);
    if (!fits) violate('wrong-type', name);
    if (refusal) throw badRequest(refusal);
    params[name] = value;
  }
  return params;
}

/** Inside a JSON argument nothing is converted. `types` holds the `typeof` of each field. */
export function checkFields(fields, types, violate, refusalPrefix = '') {
  for (const [name, value] of Object.entries(fields)) {
    if (!Object.hasOwn(types, name)) violate('unknown-argument', name);
    else if (value === null || typeof value !== types[name]) {
      violate('wrong-type', name);
      if (types[name] === 'number' && isInteger(value)) continue;
      const type = types[name].replace(/^./, (letter) => letter.toUpperCase());
      throw badRequest(`${refusalPrefix}Field "${name}" must be of type ${type}`);
    }
  }
}
