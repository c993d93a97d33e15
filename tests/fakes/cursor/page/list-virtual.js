// The list of G3 and later: flat rows, with attributes left out wherever Cursor may leave them out.
import { h, setAttributes, setChildren } from './dom.js';
import { content, toolAttributes } from './messages.js';
import { generationIs } from './state.js';

function body(kind, key, attributes, style, child) {
  const identity = { 'data-react-transcript-row-kind': kind, 'data-react-transcript-row-key': key };
  return [key, h('div', { ...identity, ...attributes }, h(`.agent-transcript-row${style}`, child))];
}

function call(row, inner) {
  const key = `tool-placeholder:${row.noToolCallId ? row.id : row.callId}`;
  const kind = row.kind === 'tool' ? 'activity' : 'toolPlaceholder';
  const style = '.agent-transcript-row-activity';
  const id = { 'data-message-id': row.id };
  if (generationIs('G4')) return body(kind, key, id, style, h('div', toolAttributes(row), inner));
  return body(kind, key, { ...id, 'data-message-kind': 'tool', ...toolAttributes(row) }, style, inner);
}

function keyAndBody(row) {
  const inner = content(row);
  const message = (role, kind) => ({
    'data-message-role': role,
    'data-message-kind': kind,
    'data-message-id': row.id,
  });
  switch (row.kind) {
    case 'human':
      return [`human:${row.id}`, h('.composer-rendered-message', message('human', 'human'), inner)];
    case 'assistant': {
      const attributes = message('ai', generationIs('G3') ? 'assistant' : null);
      const key = `assistant-markdown:${row.id}`;
      return body('assistantMarkdown', key, attributes, '.agent-transcript-row-markdown', inner);
    }
    case 'thought':
      return body('activityGroup', `activity-group:${row.id}`, {}, '.agent-transcript-row-activity', inner);
    case 'workGroup':
      return body('workGroup', `work-group:${row.id}`, {}, '.agent-transcript-row-work-group', inner);
    case 'aside':
      return body(row.rowKind, `${row.rowKind}:${row.id}`, {}, '', inner);
    case 'tail':
      return body('tailStatus', 'tail', {}, '.agent-transcript-row-tail-status', inner);
    case 'unknown':
      return body('hologram', `hologram:${row.id}`, {}, '', inner);
    case 'noise':
      return [`timestamp:${row.id}`, inner];
    case 'banner':
      return [row.id, inner];
    default:
      return call(row, inner);
  }
}

function rowBody(row, inner) {
  return h(
    '.virtualized-composer-messages-row-body',
    { 'data-human-row': row.kind === 'human' ? '' : null },
    inner,
  );
}

export function virtualList() {
  const plane = h('div');
  const scroller = h('.virtualized-composer-messages-scroll-container', plane);
  const bodies = new WeakMap();

  return {
    root: h('.composer-react-transcript-root', { 'data-react-transcript-root': '' }, scroller),
    scroller,
    plane,

    draw(row) {
      const [key, inner] = keyAndBody(row);
      bodies.set(row, inner);
      const bubbles = ['noise', 'tail', 'banner', 'aside'].includes(row.kind) ? null : row.id;
      return h(
        '.virtualized-composer-messages-row.composer-react-virtual-plane-row',
        { 'data-find-row-key': key, 'data-find-bubble-ids': bubbles },
        generationIs('G5') ? rowBody(row, inner) : inner,
      );
    },

    arrange(entries) {
      for (const { row, element, index, pair, sticky } of entries) {
        setAttributes(element, { 'data-index': index, 'data-pair-index': pair, 'data-sticky': sticky });
        if (row.kind === 'human') setAttributes(bodies.get(row), { 'data-message-index': index });
      }
      const elements = entries.map((entry) => entry.element);
      setChildren(plane, elements);
    },
  };
}
