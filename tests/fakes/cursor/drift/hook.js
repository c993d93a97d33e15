// Runs in the page: changes each element as it is built, so that every redraw drifts alike.
import { HINT_STYLES, HINTED_BUTTONS } from './hints.js';
import { renamed, WRAPPER } from './names.js';
import { restyle, standIns } from './styles.js';

const INLINE = 'span, a, code, em, button';
const LINES_OF_TEXT = '.view-lines, .ui-default-code__content, [role=textbox]';

let changes = null;
const around = new WeakMap();
const inside = new WeakMap();

/** For each element that came through here, what can be changed: `{attributes, canReorder}`. */
export const built = new WeakMap();

export function startDrift(list) {
  changes = list;
  if (changes) restyle(changes);
}

/** What to put in the page for `node`, and where its children go. */
export const outer = (node) => around.get(node) ?? node;
export const inner = (element) => inside.get(element) ?? element;

function wrap(element, place) {
  const wrapper = document.createElement(element.matches(INLINE) ? 'span' : 'div');
  wrapper.className = WRAPPER;
  if (place === 'around') {
    wrapper.append(outer(element));
    around.set(element, wrapper);
  } else {
    wrapper.append(...element.childNodes);
    element.append(wrapper);
    inside.set(element, wrapper);
  }
}

/** Spans side by side are a line of text. */
function canReorder(element) {
  const nodes = [...element.childNodes];
  if (nodes.length < 2 || element.matches(LINES_OF_TEXT)) return false;
  return nodes.every((node) => node instanceof Element) && nodes.some((node) => node.localName !== 'span');
}

/** Stands in for setting an attribute that has drifted, and says whether it did. */
export function driftAttribute(element, name, value) {
  if (!changes) return false;
  built.get(element)?.attributes.add(name);
  if (name === 'class') {
    const names = value.replace(/\S+/g, (one) => renamed(one, changes));
    if (element.className !== names) element.className = names;
    return true;
  }
  if (!changes.some(({ kind, target }) => kind === 'drop' && target === name)) return false;
  element.removeAttribute(name);
  for (const standIn of standIns.filter((one) => one.name === name))
    element.classList.toggle(standIn.className, [undefined, String(value)].includes(standIn.value));
  return true;
}

export function driftElement(element) {
  if (!changes) return;
  const facts = { attributes: new Set(), canReorder: canReorder(element) };
  built.set(element, facts);
  // Targets are named as they were before any change.
  const aimed = (kind) => changes.filter((one) => one.kind === kind && element.matches(one.target));
  for (const { order } of facts.canReorder ? aimed('reorder') : []) {
    if (order === 'reversed') element.append(...[...element.children].reverse());
    else element.prepend(element.lastChild);
  }
  for (const { place } of aimed('wrap')) wrap(element, place);
  for (const { name, value } of [...element.attributes]) driftAttribute(element, name, value);
}

/** The nodes that take the place of a button's usual hint, if it has drifted. */
export function driftHint(button) {
  const fits = ({ kind, target }) => kind === 'hint' && [button, 'every'].includes(target);
  const change = HINTED_BUTTONS.includes(button) && changes?.find(fits);
  if (!change) return null;
  return HINT_STYLES[change.style](button).map((part) =>
    Array.isArray(part) ? Object.assign(document.createElement(part[0]), { textContent: part[1] }) : part,
  );
}
