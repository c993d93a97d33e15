/**
 * A piece of the page that is built once and then kept up to date.
 * @template T
 * @typedef {{node: HTMLElement, update: (value: T) => void}} View
 */

/**
 * Strings among the children become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function el(tag, className = '', ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

/**
 * @param {string} label
 * @param {() => void} onClick
 */
export function button(label, onClick, className = '') {
  const node = el('button', className, label);
  node.type = 'button';
  node.addEventListener('click', onClick);
  return node;
}

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 */
export function byId(id, type) {
  const node = document.getElementById(id);
  if (!(node instanceof type)) throw new Error(`#${id} is not a ${type.name}`);
  return node;
}

/**
 * Hides the node while there is no text. Equal text is left alone, which keeps a selection and keeps
 * screen readers from repeating it.
 * @param {HTMLElement} node
 */
export function showText(node, text = '') {
  if (node.textContent !== text) node.textContent = text;
  show(node, text !== '');
}

/**
 * @param {HTMLElement} node
 * @param {boolean} visible
 */
export function show(node, visible) {
  node.toggleAttribute('hidden', !visible);
}

/**
 * Keeps one view per key as the children of `parent`, moving only those that are out of place.
 * @template T
 * @param {HTMLElement} parent
 * @param {(item: T) => string} keyOf
 * @param {(item: T) => View<T>} create
 * @returns {(items: T[]) => void}
 */
export function keyedList(parent, keyOf, create) {
  /** @type {Map<string, View<T>>} */
  const views = new Map();
  return (items) => {
    const wanted = new Map(items.map((item) => [keyOf(item), item]));
    for (const [key, view] of views) {
      if (wanted.has(key)) continue;
      view.node.remove();
      views.delete(key);
    }
    let next = parent.firstChild;
    for (const [key, item] of wanted) {
      const view = views.get(key) ?? create(item);
      views.set(key, view);
      view.update(item);
      if (view.node === next) next = next.nextSibling;
      else parent.insertBefore(view.node, next);
    }
  };
}

/**
 * Gives `parent` the children of `fresh`, keeping the nodes that both have, and so the reader's selection
 * and scroll positions. Listeners are not carried over.
 * @param {Node} parent
 * @param {Node} fresh
 */
export function morph(parent, fresh) {
  const olds = [...parent.childNodes];
  const news = [...fresh.childNodes];
  news.forEach((node, index) => {
    const old = olds[index];
    if (!old) parent.appendChild(node);
    else if (old.isEqualNode(node)) return;
    else if (old instanceof Text && node instanceof Text && node.data.startsWith(old.data))
      old.appendData(node.data.slice(old.length));
    else if (old.cloneNode().isEqualNode(node.cloneNode())) morph(old, node);
    else old.replaceWith(node);
  });
  for (const old of olds.slice(news.length)) old.remove();
}
