/** Below this the keyboard is up, or the phone is on its side, and only what is needed stays. */
const SHORT_PX = 480;

/**
 * Sizes the page to what the keyboard leaves. Safari does not shrink the layout for it, but slides the
 * page up, header and all.
 * @param {() => void} onResize
 */
export function fitViewport(onResize) {
  const root = document.documentElement;
  const viewport = /** @type {VisualViewport} */ (visualViewport);

  function fit() {
    const isZoomed = viewport.scale > 1.01;
    if (isZoomed) return;
    root.style.setProperty('--height', `${viewport.height}px`);
    root.classList.toggle('short', viewport.height < SHORT_PX);
    if (scrollY > 0) scrollTo(0, 0);
    onResize();
  }

  viewport.addEventListener('resize', fit);
  viewport.addEventListener('scroll', fit);
  fit();
}
