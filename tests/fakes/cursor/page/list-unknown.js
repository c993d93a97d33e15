// A list from some future Cursor: the same words and working buttons, but no known class or attribute.
import { answer, control } from './controls.js';
import { h, setChildren } from './dom.js';

export function unknownList() {
  const plane = h('div');
  const scroller = h('.nx-feed', plane);

  return {
    root: scroller,
    scroller,
    plane,

    draw(row) {
      const words = [
        row.text,
        row.action,
        row.details,
        row.description,
        row.command,
        row.tool,
        row.target,
        row.title,
        row.filename,
        row.plan?.title,
      ];
      const choice = (kind, label) => control(h('button.nx-choice', label), answer(row, kind, label));
      return h(
        'section.nx-entry',
        words.map((text) => text && h('p', text)),
        row.state === 'pending' && [choice('skip', 'Skip'), choice('run', 'Run')],
      );
    },

    arrange(entries) {
      const elements = entries.map((entry) => entry.element);
      setChildren(plane, elements);
    },
  };
}
