// Requests that are neither a shell command nor an MCP call.
import { answers, autoRunMenu, button, oldControls, PLAIN, text } from './cards.js';
import { decoy } from './controls.js';
import { h } from './dom.js';
import { generationIs } from './state.js';

const SKIP = '.anysphere-text-button.composer-skip-button';
const RUN = '.anysphere-button.composer-run-button';

function gate(row) {
  return h(
    'div',
    { 'data-tool-approval-gate': '' },
    h('span', 'Pending approval'),
    h('.ui-tool-approval-gate__actions', answers(row, PLAIN)),
  );
}

function statusRow(...buttons) {
  return h('.composer-tool-call-status-row', h('.composer-tool-call-control-row', buttons));
}

function skipOrRun(row) {
  if (generationIs('G4')) return gate(row);
  return oldControls(row);
}

/** Each kind's heading, default subject and buttons. */
export const APPROVALS = {
  fetch: { verb: 'Fetch', target: 'https://example.com/docs', controls: skipOrRun },
  gate: { verb: 'Run', target: 'search_docs', controls: gate },
  image: { verb: 'Generate image', target: 'A logo for the shop', controls: skipOrRun },
  create: { verb: 'Create', target: '/home/dev/notes/todo.md', controls: skipOrRun },
  search: {
    verb: 'Confirm search',
    target: 'rounding prices',
    controls: (row) =>
      statusRow(
        decoy(h('div', { role: 'switch', 'aria-checked': false }, 'Auto-search web'), { row }),
        button(row, SKIP, 'skip', 'Cancel'),
        button(row, RUN, 'run', 'Continue'),
      ),
  },
  delete: {
    verb: 'Delete',
    target: 'old-cart.js',
    controls: (row) =>
      statusRow(button(row, 'span', 'skip', 'Reject', ''), button(row, 'span', 'run', 'Accept', '^')),
  },
  switchMode: {
    verb: 'Switch to Plan Mode?',
    target: '',
    controls: (row) =>
      h(
        '.ui-6act0wn',
        autoRunMenu(row, 'button', 'Always ask'),
        button(row, 'button', 'skip', 'Skip'),
        button(row, PLAIN.run, 'run', 'Switch', '⌘⏎'),
      ),
  },
  subagent: {
    verb: 'Subagent needs permission',
    target: 'Explore the code',
    controls: (row) =>
      statusRow(decoy(h('button', 'View'), { row }), button(row, 'button', 'run', 'Allow', '')),
  },
};

export function approvalCard(row) {
  const { verb, controls } = APPROVALS[row.ask];
  const heading = [h('span', text(row, verb)), row.target && h('span', row.target)];
  const buttons = row.state === 'pending' && controls(row);
  const modern = ['gate', 'switchMode'].includes(row.ask) || (controls === skipOrRun && generationIs('G4'));
  if (!modern) return h('.composer-tool-call-container', h('.composer-tool-call-header', heading), buttons);
  const accent = { 'data-switch-mode-accent': row.ask === 'switchMode' ? 'plan' : null };
  return h('.ui-tool-call-card', accent, h('.ui-tool-call-card__header', heading), buttons);
}
