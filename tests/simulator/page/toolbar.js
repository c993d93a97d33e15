// What sits between the transcript and the input: the questionnaire, the queue and the changed files.
import { removeRow } from './chats.js';
import { control, decoy } from './controls.js';
import { h, icon } from './dom.js';
import { generationIs } from './state.js';

function questionnaire(id) {
  const name = '.composer-questionnaire-toolbar';
  const old = generationIs('G1', 'G2');
  const option = (letter, label) =>
    h(
      `${name}-option`,
      { role: 'button' },
      h(`button${name}-option-letter`, letter),
      h(`span${name}-option-label`, label),
    );
  const action = (selector, label, disabled) =>
    h(
      old ? selector : 'div',
      { 'data-click-ready': true, 'data-disabled': disabled },
      h('span.truncate', label),
    );
  return h(
    name,
    h('div', h(`span${name}-title`, 'Questions'), ' ', h(`span${name}-stepper-label`, '1 of 1')),
    h(
      `${name}-question${name}-question-active`,
      h(`${name}-question-label`, h(`span${name}-question-number`, '1.'), ' Which database should I use?'),
      option('A', 'SQLite'),
      option('B', 'PostgreSQL'),
    ),
    h(
      `${name}-actions`,
      control(action('.composer-skip-button', 'Skip'), { label: 'Skip', act: () => removeRow(id) }),
      control(action('.composer-run-button', 'Continue', true), { label: 'Continue' }),
    ),
  );
}

function queueItem({ id, text }) {
  const action = (name, glyph) =>
    control(h('div', { 'data-queue-action': name }, h('.anysphere-icon-button', icon(glyph))), {
      label: `Queue: ${name}`,
    });
  return h(
    '.composer-toolbar-queue-item',
    { 'data-queue-item-id': id, 'data-queue-item-query': text, 'data-queue-row': '' },
    // Only the attribute holds the whole prompt.
    h('span', [...text.split('\n')[0]].slice(0, 60).join('')),
    action('send', 'arrow-up-two'),
    action('edit', 'edit'),
    action('remove', 'trashcan'),
  );
}

export function toolbar(chat) {
  const header = generationIs('G1', 'G2') ? '.opacity-80' : '.composer-toolbar-section-header';
  const review = (label) => decoy(h('div', { 'data-click-ready': true }, h('span.truncate', label)));
  const buttons = [...['Undo All', 'Keep All', 'Review'].map(review), decoy(h('button', 'Run Task'))];
  return [
    chat.questionnaire && questionnaire(chat.questionnaire),
    chat.queue.length > 0 && h('div', h(header, `${chat.queue.length} Queued`), chat.queue.map(queueItem)),
    buttons.some(Boolean) && h('.ui-8fil3sb', h('span', '2 Files'), buttons),
  ].filter(Boolean);
}
