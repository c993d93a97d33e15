/** @import {ViewTarget} from '../types.js' */

/**
 * @typedef {object} Route
 * @property {'chat' | 'inbox' | 'changes' | 'diff' | 'tasks' | 'activity' | 'alerts' | 'devices'} screen
 * @property {string} [chatId]
 * @property {string} [windowId] Whose open chat is followed. With neither id, the relay chooses.
 * @property {string} [itemId] The inbox item that an alert was about.
 * @property {'head' | 'turn'} [base]
 * @property {string} [path]
 */

const join = (/** @type {string[]} */ ...parts) => `#/${parts.map(encodePart).join('/')}`;

export const hrefs = {
  inbox: join('inbox'),
  tasks: join('tasks'),
  activity: join('activity'),
  alerts: join('alerts'),
  devices: join('devices'),
  chat: (/** @type {string} */ chatId) => join('chat', chatId),
  window: (/** @type {string} */ windowId) => join('window', windowId),
  changes: (/** @type {string} */ chatId, base = 'head') => join('changes', chatId, base),
  diff: (/** @type {string} */ chatId, /** @type {string} */ base, /** @type {string} */ path) =>
    join('changes', chatId, base, path),
};

/** @param {string} part Half a surrogate pair would make the encoder throw. */
function encodePart(part) {
  return encodeURIComponent(part.replace(/[\uD800-\uDFFF]/gu, '\uFFFD'));
}

/**
 * @param {string} hash
 * @returns {Route}
 */
export function parseRoute(hash) {
  const [name, id, detail, path] = decodeParts(hash);
  const base = detail === 'turn' ? 'turn' : 'head';
  if (name === 'inbox' && id) return { screen: name, chatId: id, itemId: detail };
  if (name === 'inbox' || name === 'tasks' || name === 'activity' || name === 'alerts' || name === 'devices')
    return { screen: name };
  if (name === 'chat' && id) return { screen: 'chat', chatId: id };
  if (name === 'window' && id) return { screen: 'chat', windowId: id };
  if (name === 'changes' && id) return { screen: path ? 'diff' : 'changes', chatId: id, base, path };
  return { screen: 'chat' };
}

/** @param {string} hash */
function decodeParts(hash) {
  try {
    return hash.split('/').slice(1).map(decodeURIComponent);
  } catch {
    return [];
  }
}

/** The only owner of the history. An open sheet has an entry of its own, so that Back closes it. */
export class Router {
  #onChange;
  /** @type {(() => void) | undefined} */
  #closeSheet;
  /** @type {(() => void)[] | undefined} What must wait, while we are stepping back out of a sheet's entry. */
  #deferred;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    addEventListener('popstate', () => this.#onPop());
    addEventListener('hashchange', onChange);
    document.addEventListener('click', (event) => this.#onClick(event));
  }

  get route() {
    return parseRoute(location.hash);
  }

  /** @returns {ViewTarget | null} */
  get viewTarget() {
    const { chatId, windowId } = this.route;
    if (chatId) return { chatId };
    return windowId ? { windowId } : null;
  }

  /** @param {string} href */
  go(href) {
    this.#change(() => {
      if (this.#closeSheet) history.replaceState({ hasPrevious: true }, '', href);
      else if (href !== location.hash) history.pushState({ hasPrevious: true }, '', href);
      this.#dropSheet();
    });
  }

  /** @param {string} href */
  replace(href) {
    this.#change(() => history.replaceState(history.state, '', href));
  }

  /** @param {string} parentHref Where to go when this page was opened directly. */
  back(parentHref) {
    if (history.state?.hasPrevious) history.back();
    else this.replace(parentHref);
  }

  /**
   * @param {string} oldId
   * @param {string} newId
   */
  renameChat(oldId, newId) {
    if (this.route.chatId === oldId)
      this.replace(location.hash.replace(`/${encodePart(oldId)}`, `/${encodePart(newId)}`));
  }

  /** @param {() => void} close */
  enterSheet(close) {
    if (!this.#closeSheet) this.#change(() => history.pushState(history.state, ''));
    this.#closeSheet = close;
  }

  leaveSheet() {
    if (!this.#closeSheet) return;
    this.#dropSheet();
    this.#change(() => {
      this.#deferred = [];
      history.back();
    });
  }

  #dropSheet() {
    this.#closeSheet?.();
    this.#closeSheet = undefined;
  }

  /** @param {() => void} step */
  #change(step) {
    if (this.#deferred) {
      this.#deferred.push(step);
      return;
    }
    step();
    this.#onChange();
  }

  #onPop() {
    const deferred = this.#deferred;
    this.#deferred = undefined;
    if (deferred) for (const step of deferred) this.#change(step);
    else this.#dropSheet();
    this.#onChange();
  }

  /** @param {MouseEvent} event */
  #onClick(event) {
    const href = event.target instanceof Element && event.target.closest('a')?.getAttribute('href');
    if (!href || !href.startsWith('#/') || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    this.go(href);
  }
}
