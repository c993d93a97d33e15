// Menus are portals at the document's root. They open late, and Escape closes one level at a time.
import { control } from './controls.js';
import { setAttributes } from './dom.js';
import { state } from './state.js';

const DELAY_MS = 300;
const levels = [];
let opener = null;
let opening = null;

/** Like React's, these are never the same twice. */
export function freshId() {
  return `_r_${(++state.clock).toString(36)}_`;
}

export function openMenus() {
  return levels.length;
}

function draw(level, depth) {
  const element = level.menu.draw();
  setAttributes(element, { id: level.id });
  // Inline, so that a menu stays clickable whatever becomes of its classes.
  Object.assign(element.style, {
    position: 'fixed',
    right: `${300 + depth * 240}px`,
    bottom: '200px',
    zIndex: 5,
  });
  level.element?.remove();
  level.element = element;
  document.body.append(element);
}

function push(menu) {
  const level = { menu, id: freshId() };
  draw(level, levels.push(level) - 1);
  if (levels.length === 1) setAttributes(opener, { 'aria-expanded': true, 'aria-controls': level.id });
}

export function redrawMenus() {
  levels.forEach(draw);
}

export function closeMenus(keep = 0) {
  clearTimeout(opening);
  opening = null;
  for (const { element } of levels.splice(keep)) element.remove();
  if (keep || !opener) return;
  setAttributes(opener, { 'aria-expanded': false });
  opener.removeAttribute('aria-controls');
  opener = null;
}

function openLater(menu) {
  opening = setTimeout(() => {
    opening = null;
    push(menu);
  }, DELAY_MS);
}

/** `menu` is `{draw, submenu, delayMs}`. A second click closes it, even before it has appeared. */
export function toggleMenu(element, menu) {
  const wasOpen = opener === element;
  closeMenus();
  if (wasOpen) return;
  opener = element;
  if (menu.delayMs === 0) push(menu);
  else openLater(menu);
}

export function openSubmenu() {
  if (levels.length === 1 && levels[0].menu.submenu && !opening) openLater(levels[0].menu.submenu);
}

export function menuControl(element, meaning) {
  return control(element, () => ({
    control: 'menu-item',
    needsRealInput: state.settings.menusNeedRealInput,
    ...meaning,
  }));
}

/** A row that takes effect and closes the menu. */
export function menuChoice(element, meaning) {
  const act = () => {
    closeMenus();
    meaning.act();
  };
  return menuControl(element, { ...meaning, act });
}

export function menuTrigger(element, meaning, menu) {
  return menuControl(element, { ...meaning, control: 'menu', act: () => toggleMenu(element, menu) });
}

export function listenForMenuKeys() {
  const onKeyDown = (event) => {
    if (!levels.length || !['Escape', 'ArrowRight'].includes(event.key)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (event.key === 'Escape') closeMenus(levels.length - 1);
    else openSubmenu();
  };
  const onMouseDown = ({ target }) => {
    const inside = [opener, ...levels.map((level) => level.element)].some((each) => each?.contains(target));
    if (!inside) closeMenus();
  };
  addEventListener('keydown', onKeyDown, true);
  addEventListener('mousedown', onMouseDown, true);
}
