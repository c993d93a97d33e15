// The one modal layer. Its button, the backdrop, Escape and Back all close it. Safari 15.0 has no <dialog>.

import { cloneElement } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { disarmAll } from './arming.js';
import { IconButton } from './controls.jsx';
import { useApp } from './hooks.js';

/** @import {ComponentChildren} from 'preact' */

const FOCUSABLE = 'a[href], button:enabled, textarea, [tabindex="0"]';

export function SheetLayer() {
  const { render, sheets } = useApp();
  const { current } = sheets;
  useLayoutEffect(() => {
    if (current) return;
    disarmAll();
    if (sheets.opener instanceof HTMLElement) sheets.opener.focus({ preventScroll: true });
  }, [current]);
  // Preact would skip the same element at each frame, but not its copy. After the animation, the buttons have moved.
  return <div onAnimationEnd={render}>{current && cloneElement(current.view, { key: current.id })}</div>;
}

/** @param {{title: string, isFull?: boolean, tools?: ComponentChildren, children: ComponentChildren}} props */
export function Sheet({ title, isFull, tools, children }) {
  const close = useCloseSheet();
  const ref = useRef(/** @type {HTMLDivElement | null} */ (null));
  useLayoutEffect(() => {
    const panel = /** @type {HTMLElement} */ (ref.current);
    const onKey = (/** @type {KeyboardEvent} */ event) => {
      if (event.key === 'Escape') close();
      if (event.key === 'Tab') keepFocusInside(panel, event);
    };
    panel.focus();
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);

  return (
    <>
      <div class="backdrop" onClick={close} />
      <div
        ref={ref}
        class={isFull ? 'sheet full' : 'sheet'}
        role="dialog"
        aria-modal
        aria-labelledby="sheet-title"
        tabIndex={-1}
      >
        <div class="sheet-head">
          <h2 id="sheet-title">{title}</h2>
          {tools}
          <IconButton icon="close" label="Close" onClick={close} />
        </div>
        <div class="sheet-body" tabIndex={0}>
          {children}
        </div>
      </div>
    </>
  );
}

/**
 * @param {boolean} isOutdated Closes it now.
 * @returns {() => void} Closes the calling sheet, and never one that has taken its place.
 */
export function useCloseSheet(isOutdated = false) {
  const { sheets } = useApp();
  const own = useMemo(() => sheets.current, []);
  const close = () => sheets.close(own);
  useLayoutEffect(() => void (isOutdated && close()), [isOutdated]);
  return close;
}

/**
 * @param {HTMLElement} panel
 * @param {KeyboardEvent} event
 */
function keepFocusInside(panel, event) {
  const stops = [...panel.querySelectorAll(FOCUSABLE)]
    .filter((node) => node instanceof HTMLElement)
    .filter((node) => node.offsetParent !== null);
  const at = stops.findIndex((node) => node === document.activeElement);
  const next = event.shiftKey ? Math.max(at, 0) - 1 + stops.length : at + 1;
  event.preventDefault();
  stops[next % stops.length].focus();
}
