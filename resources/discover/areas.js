// Which parts of a window belong to its chats.
import { CHAT_LIKE, stableSelectors } from './stable-selectors.js';

/** @typedef {import('./vocabulary.js').Vocabulary} Vocabulary */

const AGENTS_WINDOW = '[data-component=agent-panel],body[data-cursor-glass-mode=true]';
const PANELS = "[id^='workbench.parts.'],.editor-group-container,aside,main,[role=complementary]";
const MENUS = '[role=menu],[role=listbox]';
const INPUTS = '[contenteditable=true],textarea';
const WEIGHT_OF_AN_INPUT = 10;

/** Code editors and terminals, but not the Monaco of a code block; and all that is not content. */
export const LEFT_OUT = [
  ':is(.editor-instance,.editor-group-container) > :is(.monaco-editor,.monaco-diff-editor)',
  '.xterm',
  '[data-component=workspaces-container].hidden',
  'script,style,link,meta,template,noscript',
].join(',');

/** @param {Element} panel */
function likeness(panel) {
  let score = 0;
  for (const element of panel.querySelectorAll('*')) {
    if (element.closest(`${LEFT_OUT},.monaco-editor`)) continue;
    if (element.matches(INPUTS)) score += WEIGHT_OF_AN_INPUT;
    if (stableSelectors(element).some((selector) => CHAT_LIKE.test(selector))) score++;
  }
  return score;
}

/** @param {Iterable<Element>} panels */
function likeliest(panels) {
  const scored = [...panels].map((panel) => ({ panel, score: likeness(panel) }));
  // Of two equals, the later is the inner one.
  const best = scored.sort((a, b) => a.score - b.score).at(-1);
  return best?.score ? best.panel : null;
}

/**
 * @param {Vocabulary} vocabulary
 * @returns {{areas: Element[], foundBy: 'selectors' | 'guess' | 'nothing'}} No area is inside another.
 */
export function findAreas(vocabulary) {
  // The Agents window is all chat: its tabs are a sidebar.
  if (document.querySelector(AGENTS_WINDOW)) return { areas: [document.body], foundBy: 'selectors' };

  const boundary = `${vocabulary.css('chat.boundary')},${PANELS}`;
  const chats = vocabulary.find('chat.root').map((root) => root.closest(boundary) ?? document.body);
  const guess =
    chats.length > 0 ? null : (likeliest(document.querySelectorAll(PANELS)) ?? likeliest([document.body]));
  if (chats.length === 0 && !guess) return { areas: [], foundBy: 'nothing' };

  const menus = [...document.querySelectorAll(`${MENUS},${vocabulary.css('input.popup', 'menu.any')}`)];
  const all = [...new Set([...(guess ? [guess] : chats), ...menus.filter((menu) => menu.checkVisibility())])];
  return {
    areas: all.filter((area) => !all.some((other) => other !== area && other.contains(area))),
    foundBy: guess ? 'guess' : 'selectors',
  };
}
