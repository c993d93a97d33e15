import { grammarsFor } from './languages.js';

/** @typedef {[type: string, text: string][][]} Tokens By line. */

/** Prism's token types, by the colour that they get. Others stay plain, which saves most of the elements. */
const COLOURS = new Map(
  Object.entries({
    comment: 'comment prolog doctype cdata shebang',
    keyword: 'keyword boolean null atrule rule important directive tag selector',
    string: 'string char attr-value regex regex-source template-punctuation url',
    number: 'number constant symbol',
    function: 'function function-variable function-definition macro decorator annotation',
    type: 'class-name builtin namespace property key attr-name variable',
  }).flatMap(([colour, types]) => types.split(' ').map((type) => [type, colour])),
);

/** @type {Worker | undefined} */
let worker;
/** @type {Map<number, (tokens?: Tokens) => void>} */
const awaited = new Map();
let lastId = 0;

/**
 * The library and each grammar are fetched when first needed.
 * @param {string} code
 * @param {{language?: string, filename?: string}} hints
 * @returns {Promise<Tokens | undefined>} With a colour, or none, for each type. Nothing if the code stays plain.
 */
export async function colourLines(code, hints) {
  const grammars = grammarsFor(hints);
  if (grammars.length === 0) return undefined;
  /** @type {Tokens | undefined} */
  const lines = await new Promise((resolve) => {
    awaited.set(++lastId, resolve);
    worker ??= startWorker();
    worker.postMessage({ id: lastId, code, grammars });
  });
  return lines?.map((tokens) => tokens.map(([type, text]) => [COLOURS.get(type) ?? '', text]));
}

function startWorker() {
  const started = new Worker('/syntax/worker.js');
  started.addEventListener('message', ({ data }) => {
    awaited.get(data.id)?.(data.lines);
    awaited.delete(data.id);
  });
  started.addEventListener('error', () => {
    for (const resolve of awaited.values()) resolve();
    awaited.clear();
    worker = undefined;
  });
  return started;
}
