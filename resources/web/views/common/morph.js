// Streamed prose and code are patched by hand: Preact replaces a text node's whole text, which drops a selection in it.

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
