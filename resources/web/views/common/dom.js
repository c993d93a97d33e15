/**
 * A piece of the page that is built once and then kept up to date.
 * @template [T=void]
 * @typedef {{node: HTMLElement, update: (value: T) => void}} View
 */

/** @typedef {Node | string | false | undefined} Child */

/**
 * Strings among the children become text, never markup. Empty children are left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Record<string, string>} attributes A string is the class.
 * @param {Child[]} children
 */
export function el(tag, attributes = '', ...children) {
  const node = document.createElement(tag);
  if (typeof attributes !== 'string')
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  else if (attributes) node.className = attributes;
  for (const child of children) if (child) node.append(child);
  return node;
}

/**
 * @param {string} className
 * @param {() => void} onClick
 * @param {Child[]} children
 */
export function button(className, onClick, ...children) {
  const node = el('button', { type: 'button', class: className }, ...children);
  node.addEventListener('click', () => onClick());
  return node;
}

/**
 * Hides the node while there is no text. Equal text is left alone, which keeps a selection and keeps
 * screen readers from repeating it.
 * @param {HTMLElement} node
 */
export function showText(node, text = '') {
  setText(node, text);
  show(node, text !== '');
}

/**
 * @param {HTMLElement} node
 * @param {string} text
 */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * @param {Element} node
 * @param {boolean} visible
 */
export function show(node, visible) {
  node.toggleAttribute('hidden', !visible);
}

/**
 * @param {Element} node
 * @param {string} name
 * @param {string | false | undefined} value Anything but a string removes it.
 */
export function setAttribute(node, name, value) {
  if (typeof value !== 'string') node.removeAttribute(name);
  else if (node.getAttribute(name) !== value) node.setAttribute(name, value);
}

/**
 * @param {HTMLButtonElement} node
 * @param {boolean} isPending Whether its command is under way.
 */
export function showPending(node, isPending, isBlocked = false) {
  setAttribute(node, 'aria-busy', isPending && 'true');
  node.toggleAttribute('disabled', isPending || isBlocked);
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
      if (view.node === next) next = next.nextSibling;
      else parent.insertBefore(view.node, next);
      view.update(item);
    }
  };
}

/**
 * For content with nothing to press, which is simpler to draw afresh than to update.
 * @template T
 * @param {HTMLElement} node
 * @param {(value: T) => Child[]} draw
 * @returns {View<T>}
 */
export function redrawn(node, draw) {
  /** @type {{value: T} | undefined} */
  let shown;
  return {
    node,
    update(value) {
      if (!shown || value !== shown.value) morph(node, el('div', '', ...draw(value)));
      shown = { value };
    },
  };
}

/**
 * Gives `parent` the children of `fresh`, keeping the nodes that both have, and so the reader's selection
 * and scroll positions. Listeners are not carried over. What is inside a `data-slot` is left to its owner.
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
    else if (old instanceof Text && node instanceof Text) rewrite(old, node.data);
    else if (!old.cloneNode().isEqualNode(node.cloneNode())) old.replaceWith(node);
    else if (!(old instanceof Element && old.hasAttribute('data-slot'))) morph(old, node);
  });
  for (const old of olds.slice(news.length)) old.remove();
}

/**
 * @param {Text} node
 * @param {string} text
 */
function rewrite(node, text) {
  const { data } = node;
  let same = 0;
  while (same < data.length && data[same] === text[same]) same++;
  node.replaceData(same, data.length - same, text.slice(same));
}

/** @param {Node} node */
export function holdsSelection(node) {
  const selection = getSelection();
  return selection !== null && selection.rangeCount > 0 && !selection.getRangeAt(0).collapsed
    ? selection.getRangeAt(0).intersectsNode(node)
    : false;
}
