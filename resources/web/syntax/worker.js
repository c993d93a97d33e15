// Prism runs here, so that no code, however long or odd, can stall the page. Not a module: Prism is none.

/** @typedef {string | {type: string, content: Token | Token[]}} Token */

const scope = /** @type {any} */ (self);
scope.Prism = { manual: true, disableWorkerMessageHandler: true };
const loaded = new Set();

/** @param {string} name */
function load(name) {
  if (!loaded.has(name)) scope.importScripts(`/prism/prism-${name}.min.js`);
  loaded.add(name);
}

/**
 * @param {Token | Token[]} token
 * @param {string} type
 * @param {[type: string, text: string][][]} lines Added to.
 */
function flatten(token, type, lines) {
  if (Array.isArray(token)) {
    for (const part of token) flatten(part, type, lines);
  } else if (typeof token !== 'string') {
    flatten(token.content, token.type, lines);
  } else {
    token.split('\n').forEach((text, index) => {
      if (index > 0) lines.push([]);
      if (text) lines[lines.length - 1].push([type, text]);
    });
  }
  return lines;
}

addEventListener('message', ({ data: { id, code, grammars } }) => {
  try {
    for (const name of ['core', ...grammars]) load(name);
    const tokens = scope.Prism.tokenize(code, scope.Prism.languages[grammars[grammars.length - 1]]);
    postMessage({ id, lines: flatten(tokens, '', [[]]) });
  } catch {
    // The grammar could not be fetched. The code stays plain, and the next block tries again.
    postMessage({ id });
  }
});
