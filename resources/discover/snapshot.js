// The chat areas and their ancestors as a flat list of disguised nodes, in document order.
import { LEFT_OUT } from './areas.js';
import { attributesOf } from './attributes.js';
import { filler } from './anonymiser.js';

const MAX_NODES = 50_000;
const CONTROLS = 'button,[role=button],[role^=menuitem],[role=option],[aria-haspopup]';
const MONACO = '.monaco-editor *,.view-lines,.view-line';

/**
 * A tag that HTML does not define may be an agent's word.
 * @param {Element} element
 */
function tagOf(element) {
  if (element instanceof SVGSVGElement) return 'svg';
  const isStandard = element instanceof HTMLElement && !(element instanceof HTMLUnknownElement);
  return isStandard && /^[a-z]+[1-6]?$/.test(element.localName) ? element.localName : 'span';
}

/** @param {Element} element */
function layoutOf(element) {
  /** @type {{hidden?: true, top?: number, height?: number}} */
  const layout = {};
  const { display, visibility } = getComputedStyle(element);
  if (display === 'none' || visibility !== 'visible') layout.hidden = true;
  if (!(element instanceof HTMLElement) || !element.matches(MONACO)) return layout;
  for (const side of /** @type {const} */ (['top', 'height'])) {
    if (/^\d{1,7}(\.\d+)?px$/.test(element.style[side]))
      layout[side] = Math.round(parseFloat(element.style[side]));
  }
  return layout;
}

/**
 * @param {Element[]} areas
 * @param {import('./vocabulary.js').Vocabulary} vocabulary
 * @param {import('./anonymiser.js').Anonymiser} anonymiser
 */
export function snapshot(areas, vocabulary, anonymiser) {
  const controls = `${CONTROLS},${vocabulary.css('button.any')}`;
  const usersWords = `${vocabulary.css('assistant.prose', 'human.text', 'tab.title')},[contenteditable],textarea`;
  // If we cannot tell where an agent's markup starts, it may be anywhere.
  const knowsProse = vocabulary.find('assistant.prose').length > 0;
  /** @type {Map<Element, string>} */
  const labelsSoFar = new Map();
  /** @type {object[]} */
  const nodes = [];

  /** @type {(text: string, parent: Element) => string} */
  const textOf = (text, parent) => {
    if (parent.closest(usersWords)) return filler(text);
    const control = parent.closest(controls);
    if (!control) return anonymiser.text(text);
    const before = labelsSoFar.get(control) ?? '';
    labelsSoFar.set(control, before + text);
    return anonymiser.label(text, before);
  };

  /** @type {(element: Element, depth: number, isInArea: boolean) => void} */
  const visit = (element, depth, isInArea) => {
    isInArea ||= areas.includes(element);
    if (!isInArea && !areas.some((area) => element.contains(area))) return;
    if (element.matches(LEFT_OUT)) return;
    const place = {
      isTrusted: knowsProse && !vocabulary.isInProse(element),
      isControl: Boolean(element.closest(controls) && !element.closest(usersWords)),
    };
    nodes.push({
      depth,
      tag: tagOf(element),
      attributes: attributesOf(element, place, anonymiser),
      ...layoutOf(element),
    });
    if (!(element instanceof HTMLElement)) return;
    for (const child of element.childNodes) {
      if (nodes.length >= MAX_NODES) return;
      if (child instanceof Element) visit(child, depth + 1, isInArea);
      else if (child instanceof Text && child.data && isInArea)
        nodes.push({ depth: depth + 1, text: textOf(child.data, element) });
    }
  };

  visit(document.body, 0, false);
  return { isCutShort: nodes.length >= MAX_NODES, nodes };
}
