// What sits between the transcript and the input: banners, questions, the queue, jobs and changed files.
import { startTurn } from './agent.js';
import { updateChat } from './chats.js';
import { control, decoy } from './controls.js';
import { h, icon, redrawer } from './dom.js';
import { jobList } from './jobs.js';
import { banner } from './messages.js';
import { questionToolbar } from './question-toolbar.js';
import { questionTray } from './question-tray.js';
import { generationIs, inAgentsWindow, state, view } from './state.js';

function queueItem(chat, item) {
  const { id, text } = item;
  const action = (name, glyph, then) => {
    const act = () => {
      updateChat(chat, { queue: chat.queue.filter((other) => other !== item) });
      then?.();
    };
    const element = h('div', { 'data-queue-action': name }, h('.anysphere-icon-button', icon(glyph)));
    return control(element, { label: text, control: `queue-${name}`, act });
  };
  const edit = () => {
    view.setDraft(chat, text);
    updateChat(chat, { images: item.images });
  };
  const actions = h(
    '.ui-6pk2r8s',
    { style: 'display: none' },
    action('send', 'arrow-up-two', () => startTurn(chat, item)),
    action('edit', 'edit', edit),
    action('remove', 'trashcan'),
  );
  const row = h(
    '.composer-toolbar-queue-item',
    { 'data-queue-item-id': id, 'data-queue-item-query': text, 'data-queue-row': '' },
    // Only the attribute holds the whole prompt.
    h('span', [...text.split('\n')[0]].slice(0, 60).join('')),
    actions,
  );
  row.addEventListener('mouseenter', (event) => event.isTrusted && (actions.style.display = 'flex'));
  row.addEventListener('mouseleave', () => (actions.style.display = 'none'));
  return row;
}

function queue(chat) {
  const header = generationIs('G1', 'G2') ? '.opacity-80' : '.composer-toolbar-section-header';
  return (
    chat.queue.length > 0 && [
      h(header, `${chat.queue.length} Queued`),
      chat.queue.map((item) => queueItem(chat, item)),
    ]
  );
}

/** Until a test sets the number, the bar is there only as a decoy. */
export function changedFiles(chat) {
  return chat.changedFiles ?? (state.settings.decoys ? 2 : 0);
}

function filesBar(chat) {
  const count = changedFiles(chat);
  const button = (label) => h('div', { 'data-click-ready': true }, h('span.truncate', label));
  const real = (label, meaning) =>
    chat.changedFiles ? control(button(label), { label, ...meaning }) : decoy(button(label));
  return (
    count > 0 &&
    h(
      '.ui-8fil3sb',
      h('span', `${count} ${count === 1 ? 'File' : 'Files'}`),
      control(button('Undo All'), { label: 'Undo All', control: 'decoy' }),
      real('Keep All', { control: 'keep', act: () => updateChat(chat, { changedFiles: 0 }) }),
      real('Review', { control: 'review' }),
      decoy(h('button', 'Run Task')),
    )
  );
}

/** Each section is drawn afresh only when its own data changes. */
export function toolbar(chat) {
  const section = (draw, data) => {
    const element = h('div');
    const redraw = redrawer(element, () => draw(chat));
    return { element, update: () => redraw([data(), state.settings.decoys]) };
  };
  const sections = [
    section(
      () => chat.banners.map(banner),
      () => chat.banners,
    ),
    section(inAgentsWindow() ? questionTray : questionToolbar, () => chat.questionnaire?.drawing),
    section(queue, () => chat.queue),
    section(jobList, () => [chat.jobs, chat.jobsOpen]),
    section(filesBar, () => chat.changedFiles),
  ];
  return {
    root: h(
      'div',
      { id: 'composer-toolbar-section' },
      sections.map(({ element }) => element),
    ),
    update: () => sections.forEach(({ update }) => update()),
  };
}
