// The content of each kind of row, without the wrappers that the list puts around it.
import { approvalCard } from './approvals.js';
import { mcpCard, shellCard } from './cards.js';
import { decoy } from './controls.js';
import { h, icon } from './dom.js';
import { editCard } from './edits.js';
import { imagePills } from './images.js';
import { subagentCard } from './jobs.js';
import { aside, componentCard, lateShellCard } from './late-rows.js';
import { markdown, rawHtml } from './markdown.js';
import { planCard, startedPlan, todoList } from './plans.js';
import { generationIs, inAgentsWindow } from './state.js';

function mention(name) {
  return h('span.mention', { 'data-mention-name': name, 'data-typeahead-type': 'file' }, `@${name}`);
}

function human(row) {
  if (row.plan) return startedPlan(row);
  const { text, mentions, images, quote } = row;
  const lexical = !inAgentsWindow();
  // A mention replaces its "@name" in the text; one that the text lacks goes in front.
  const missing = mentions.filter((name) => !text.includes(`@${name}`)).map((name) => `@${name} `);
  const words = (line) =>
    line.split(/(@[\w./-]*\w)/).map((word, index) => {
      if (index % 2 && mentions.includes(word.slice(1))) return mention(word.slice(1));
      return word && lexical ? h('span', { 'data-lexical-text': true }, word) : word;
    });
  const paragraphs = (missing.join('') + text)
    .split('\n')
    .map((line) => h('p', line ? words(line) : h('br')));
  const blocks = [quote && h('blockquote', quote), paragraphs];
  const readOnly = { contenteditable: false, role: 'textbox' };
  const editor = lexical
    ? h('.aislash-editor-input-readonly', { ...readOnly, 'data-lexical-editor': true }, blocks)
    : h(
        '.ui-prompt-input-tiptap-readonly__content',
        h('.tiptap.ProseMirror.ui-prompt-input-editor__input', readOnly, blocks),
      );
  const revert = h('.anysphere-icon-button', { 'data-stop-button': true }, icon('debug-stop'));
  return h(
    generationIs('G4')
      ? '.composer-human-message.ui-agent-transcript-human-bubble'
      : '.composer-human-message',
    imagePills(images),
    generationIs('G4') ? h('.composer-human-message-content', editor) : editor,
    h('.human-message-action-slot', decoy(revert, { label: 'Revert message' })),
  );
}

/** The element that holds each assistant row's text, as last drawn. */
export const proseOf = new WeakMap();

export function prose({ text, html }) {
  const root = generationIs('G3', 'G4') ? '.markdown-root.ui-markdown' : '.markdown-root';
  return h(root, h('div', html === undefined ? markdown(text) : rawHtml(html)));
}

function assistant(row) {
  proseOf.set(row, prose(row));
  return proseOf.get(row);
}

export function banner({ text, role }) {
  return h(
    '.ui-5bn7r2e',
    { role: role ? 'alert' : null },
    h('span.ui-0qv4t8c', text),
    decoy(h('button.ui-2pr1m4y', 'Try again')),
  );
}

function tool({ action, details, status, compact = generationIs('G1') }) {
  const shimmer = generationIs('G1') ? '.make-shine' : '.ui-collapsible-shimmer';
  const busy = status === 'loading' ? shimmer : '';
  if (compact) {
    const header = h('.composer-tool-call-header-content', h(`span${busy}`, action), h('span', details));
    return h('.composer-tool-former-message', header);
  }
  return h(
    '.ui-tool-call-line',
    h(`span.ui-tool-call-line-action${busy}`, action),
    h('span.ui-tool-call-line-details', details),
  );
}

function thought({ action, details, loading }) {
  if (generationIs('G1', 'G2')) {
    const header = h(
      '.ui-collapsible-header',
      h(loading ? 'span.make-shine' : 'span', action),
      h('span', details),
    );
    return h('.ui-collapsible.ui-step-group-collapsible', header);
  }
  return h(
    '.agent-transcript-activity-group-collapsible.ui-step-group-collapsible',
    h(
      'button.ui-collapsible-header',
      { 'data-component': 'collapsible-header' },
      h('span.ui-collapsible-action', { 'data-shimmer': loading || null }, action),
      h(
        'span.ui-collapsible-details',
        h('style', '@container (max-width: 200px) { .ui-1k57tk5 { display: none } }'),
        h('span.ui-1k57tk5', { 'data-summary-variant': 'expanded' }, details),
        h('span', { 'data-summary-variant': 'compact' }, details),
      ),
    ),
  );
}

function tail() {
  if (generationIs('G1', 'G2'))
    return h('.loading-indicator-v3', h('span.make-shine', 'Planning next moves'));
  return h('.agent-transcript-tail-status', h('span', { 'data-shimmer': true }, 'Planning next moves'));
}

const CONTENT = {
  human,
  assistant,
  tool,
  thought,
  tail,
  shell: (row) => (generationIs('G5') ? lateShellCard(row) : shellCard(row)),
  mcp: mcpCard,
  approval: approvalCard,
  edit: editCard,
  plan: planCard,
  todos: todoList,
  subagent: subagentCard,
  banner,
  aside,
  workGroup: thought,
  card: componentCard,
  noise: ({ text }) => h('span.ui-9x2mq0d', text),
  unknown: ({ text }) => h('.ui-holo-panel', h('span.ui-holo-panel__caption', text)),
};

export function content(row) {
  return CONTENT[row.kind](row);
}

/** A waiting card and a running one both say "loading". */
export function toolAttributes(row) {
  if (!row.callId) return {};
  const status =
    row.status ?? (row.running || ['pending', 'running'].includes(row.state) ? 'loading' : 'completed');
  return { 'data-tool-call-id': row.noToolCallId ? null : row.callId, 'data-tool-status': status };
}
