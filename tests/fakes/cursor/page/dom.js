import { driftAttribute, driftElement, inner, outer } from '../drift/hook.js';

/** Builds an element from 'tag.class.class', optional attributes, and children. Empty values are left out. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split('.');
  const element = document.createElement(tag || 'div');
  if (classes.length) element.className = classes.join(' ');
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === null) continue;
    if (name === 'style') element.style.cssText = value;
    else element.setAttribute(name, value);
  }
  element.append(...children.flat(Infinity).filter(Boolean).map(outer));
  driftElement(element);
  return element;
}

export function icon(name) {
  return h(`span.codicon.codicon-${name}`);
}

export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (driftAttribute(element, name, value)) continue;
    if (element.getAttribute(name) !== String(value)) element.setAttribute(name, value);
  }
}

/** Gives `element` exactly these children, without touching those already in place. */
export function setChildren(element, nodes) {
  const parent = inner(element);
  const children = nodes.map(outer);
  const wanted = new Set(children);
  for (const child of [...parent.childNodes]) if (!wanted.has(child)) child.remove();
  let next = parent.firstChild;
  for (const child of children) {
    if (child === next) next = next.nextSibling;
    else parent.insertBefore(child, next);
  }
}

/** Changes `node` to match `model` with as few mutations as React would make. */
export function patch(node, model) {
  if (node.isEqualNode(model)) return;
  if (node.nodeName !== model.nodeName) return node.replaceWith(model);
  if (node.nodeType === Node.TEXT_NODE) {
    node.nodeValue = model.nodeValue;
    return;
  }
  for (const name of node.getAttributeNames()) if (!model.hasAttribute(name)) node.removeAttribute(name);
  for (const { name, value } of model.attributes) {
    if (node.getAttribute(name) === value) continue;
    if (name === 'style') node.style.cssText = value;
    else node.setAttribute(name, value);
  }
  const present = [...node.childNodes];
  const wanted = [...model.childNodes];
  wanted.forEach((child, index) => (present[index] ? patch(present[index], child) : node.append(child)));
  for (const extra of present.slice(wanted.length)) extra.remove();
}

/** A function that fills `parent` with new nodes from `draw`, but only when the data it is given has changed. */
export function redrawer(parent, draw) {
  let shown;
  return (data) => {
    const wanted = JSON.stringify(data);
    if (wanted === shown) return;
    shown = wanted;
    inner(parent).replaceChildren(...[draw()].flat(Infinity).filter(Boolean).map(outer));
  };
}
