const RING = 'M12 3a9 9 0 1 0 0 18a9 9 0 0 0 0-18';

/** Strokes on a 24 by 24 grid. */
const PATHS = {
  activity: `${RING}M12 7v5l3 2`,
  alert: `${RING}M12 8v5M12 16v.01`,
  back: 'M15 5l-7 7 7 7',
  bell: 'M6 16v-5a6 6 0 0 1 12 0v5l2 2H4zM10 21h4',
  branch: 'M7 3v18M7 15c0-5 10-2 10-9M14 8l3-3 3 3',
  changes: 'M6 3h8l5 5v13H6zM12.5 8.5v5M10 11h5M10 17h5',
  check: 'M5 12.5l4.5 4.5L19 7.5',
  close: 'M6 6l12 12M18 6L6 18',
  copy: 'M9 9h11v11H9zM15 5V4H4v11h1',
  device: 'M8 3h8a1 1 0 0 1 1 1v16a1 1 0 0 1-1 1H8a1 1 0 0 1-1-1V4a1 1 0 0 1 1-1M11 17.5h2',
  dot: 'M12 9.5a2.5 2.5 0 1 0 0 5a2.5 2.5 0 0 0 0-5',
  down: 'M12 5v14M6 13l6 6 6-6',
  expand: 'M14 4h6v6M20 4l-6 6M10 20H4v-6M4 20l6-6',
  forward: 'M9 6l6 6-6 6',
  image: 'M4 5h16v14H4zM4 16l5-5 7 8M14 16l2-2 4 3M15.5 9.5v.01',
  inbox: 'M3 13l3-8h12l3 8v6H3zM3 13h5l1.5 3h5l1.5-3h5',
  jobs: 'M12 4l9 4.5-9 4.5-9-4.5zM3 15l9 4.5 9-4.5',
  more: 'M4.5 12a.8.8 0 1 0 0-.01M11.2 12a.8.8 0 1 0 0-.01M17.9 12a.8.8 0 1 0 0-.01',
  open: 'M7 10l5 5 5-5',
  plus: 'M12 5v14M5 12h14',
  refresh: 'M20 5v5h-5M19.5 10A8 8 0 1 0 19 16',
  screen: 'M3 5h18v11H3zM9 20h6M12 16v4',
  send: 'M12 19V5M6 11l6-6 6 6',
  shield: 'M12 3l7 3v6c0 4-3 7.5-7 9-4-1.5-7-5-7-9V6z',
  stop: 'M8 8h8v8H8z',
};

/** @typedef {keyof PATHS} IconName */

/** @param {{name: IconName}} props */
export const Icon = ({ name }) => (
  <svg viewBox="0 0 24 24" class={`icon icon-${name}`} aria-hidden="true">
    <path d={PATHS[name]} />
  </svg>
);
