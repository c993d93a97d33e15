// Runs in the page: rewrites the style sheet, so that drifted markup looks as it did.
import { generatedClass, renamed, WRAPPER } from './names.js';

const ATTRIBUTE = /\[([\w-]+)(?:="([^"]*)")?\]|#([\w-]+)/g;
const CHILD = / > ([^\s,:]*)(:not\(:first-child\))?/g;

/** The classes that carry the styles of dropped attributes, as `{name, value, className}`. */
export const standIns = [];

function withStandIns(selector, changes) {
  return selector.replace(ATTRIBUTE, (whole, name = 'id', quoted, id) => {
    if (!changes.some(({ kind, target }) => kind === 'drop' && target === name)) return whole;
    const className = generatedClass(whole);
    standIns.push({ name, value: quoted ?? id, className });
    return `:is(${whole}, .${className})`;
  });
}

// The old name stays styled, since Lexical and TipTap set classes of their own.
function withNewNames(selector, changes) {
  return selector.replace(/\.([\w-]+)/g, (whole, name) => {
    const now = renamed(name, changes);
    return now === name ? whole : `:is(${whole}, .${now})`;
  });
}

/** Lets each child combinator reach through a wrapper, whether that is inside the parent or around the child. */
function throughWrappers(selector) {
  const forms = [...selector.matchAll(CHILD)].flatMap(({ 0: whole, 1: child, 2: position = '', index }) =>
    [` > .${WRAPPER}${whole}`, ` > .${WRAPPER}${position} > ${child || '*'}`].map(
      (middle) => selector.slice(0, index) + middle + selector.slice(index + whole.length),
    ),
  );
  return [selector, ...forms].join(', ');
}

export function restyle(changes) {
  const [sheet] = document.styleSheets;
  const wraps = changes.some(({ kind }) => kind === 'wrap');
  const boxless = [];
  for (const rule of sheet.cssRules) {
    if (!rule.selectorText) continue;
    const selector = withStandIns(wraps ? throughWrappers(rule.selectorText) : rule.selectorText, changes);
    rule.selectorText = withNewNames(selector, changes);
    // A wrapper has a box of its own, except where that would move something.
    if (/flex|grid/.test(rule.style.display)) boxless.push(`:is(${rule.selectorText}) > .${WRAPPER}`);
    if (rule.style.position === 'sticky') boxless.push(`.${WRAPPER}:has(> :is(${rule.selectorText}))`);
  }
  if (wraps) sheet.insertRule(`${boxless.join(', ')} { display: contents }`, sheet.cssRules.length);
}
