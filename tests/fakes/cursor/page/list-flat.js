// The list of G1 and G2: turns hold numbered wrappers, which hold one message or several.
import { h, setAttributes, setChildren } from './dom.js';
import { content, toolAttributes } from './messages.js';

const KINDS = { human: 'human', assistant: 'assistant', thought: 'thinking', unknown: 'hologram' };

export function flatList() {
  const plane = h('div');
  const scroller = h('.composer-messages-container', plane);
  let containers = new Map();

  return {
    root: scroller,
    scroller,
    plane,

    draw(row) {
      if (['noise', 'tail', 'banner'].includes(row.kind)) return h('div', content(row));
      const attributes = {
        id: `bubble-${row.id.replaceAll('-', '').slice(-12)}`,
        'data-message-role': row.kind === 'human' ? 'human' : 'ai',
        'data-message-id': row.id,
        'data-message-kind': KINDS[row.kind] ?? 'tool',
        ...toolAttributes(row),
      };
      return h('.composer-rendered-message', attributes, content(row));
    },

    arrange(entries) {
      const previous = containers;
      const children = new Map();
      containers = new Map();
      const place = (child, parent) => {
        if (!children.has(parent)) children.set(parent, new Set());
        children.get(parent).add(child);
      };
      const container = (key, create) => {
        if (!containers.has(key)) containers.set(key, previous.get(key) ?? create());
        return containers.get(key);
      };

      for (const { row, element, index, pair, group } of entries) {
        const turn = container(pair, () => h('.composer-human-ai-pair-container'));
        place(turn, plane);
        if (row.kind === 'tail') {
          place(element, turn);
          continue;
        }
        const inner = container(`in:${group.id}`, () => h('div'));
        const wrapper = container(group.id, () => h('div', inner));
        setAttributes(wrapper, { 'data-flat-index': group.index });
        if (group.size > 1) setAttributes(inner, { class: 'composer-message-group' });
        if (!['noise', 'banner'].includes(row.kind)) setAttributes(element, { 'data-message-index': index });
        place(wrapper, turn);
        place(element, inner);
      }
      if (!entries.length) plane.replaceChildren();
      // Innermost first, so that a new turn enters the page whole.
      for (const [parent, nodes] of [...children].reverse()) setChildren(parent, [...nodes]);
    },
  };
}
