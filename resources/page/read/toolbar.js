// The strip above the input: Cursor's queue, background jobs, changed files and the questionnaire.
import { captionOf, outermost, phraseOf, phrasesOf } from '../dom.js';
import { css, match } from '../vocabulary.js';
import { labelledButtons, withLabel } from './buttons.js';
import { onlyButton } from './button-group.js';
import { readQuestionnaire } from './questionnaire.js';

/** @typedef {import('./button-group.js').ButtonGroup} ButtonGroup */
/** @typedef {import('../watch/chat.js').Chat} Chat */

const QUEUE_LABELS = { send: 'Send now', edit: 'Edit', remove: 'Remove' };
// Captions have a word or two; a banner is a sentence.
const FEWEST_BANNER_WORDS = 4;

/**
 * @param {Element} item
 * @returns {ButtonGroup & {id: string}}
 */
function readQueued(item) {
  const id = item.getAttribute('data-queue-item-id') ?? '';
  const buttons = Object.entries(QUEUE_LABELS).flatMap(([role, label]) => {
    const holders = [...item.querySelectorAll(`[data-queue-action=${role}]`)];
    return onlyButton(
      role,
      holders.map((holder) => ({ label, element: holder.querySelector(css('queue.button')) ?? holder })),
    );
  });
  return {
    kind: 'queued',
    id,
    key: `queued:${id}`,
    hasOwnId: true,
    description: '',
    text: item.getAttribute('data-queue-item-query') ?? phraseOf(item),
    buttons: id ? buttons.map((button) => ({ ...button, method: 'hover' })) : [],
  };
}

/**
 * @param {Element} job
 * @returns {ButtonGroup & {isShell: boolean}}
 */
function readJob(job) {
  const title = captionOf(job.querySelector(css('job.title')));
  const stops = outermost(job, css('job.stop')).map((element) => ({ label: 'Stop', element }));
  return {
    kind: 'job',
    key: `job:${title}`,
    description: title,
    text: '',
    isShell: job.querySelector(css('job.shell')) !== null,
    buttons: title ? onlyButton('stop', stops).map((button) => ({ ...button, method: 'hover' })) : [],
  };
}

/**
 * The toolbar's own words, apart from those of its items.
 * @param {Chat} chat
 */
export const captionsOf = (chat) =>
  chat
    .controls('chat.toolbar')
    .flatMap((bar) => phrasesOf(bar, css('queue.item', 'job.item', 'question.panel')));

/** @param {Chat} chat */
export function readToolbar(chat) {
  const captions = captionsOf(chat);
  const jobHeaders = captions.flatMap(({ text }) => {
    const found = match('pattern.jobs', text);
    return found
      ? [{ count: Number(found[1]), areSubagents: match('pattern.subagents', text) !== null }]
      : [];
  });
  /** @param {boolean} areSubagents */
  const jobCount = (areSubagents) =>
    jobHeaders
      .filter((header) => header.areSubagents === areSubagents)
      .reduce((sum, { count }) => sum + count, 0);

  const filesCaption = captions.map(({ text }) => match('pattern.files', text)).find(Boolean);
  const keepAll = chat
    .controls('chat.toolbar')
    .flatMap((bar) => withLabel(labelledButtons(bar), 'label.keepAll'));
  /** @type {ButtonGroup | null} */
  const files = filesCaption
    ? {
        kind: 'files',
        key: 'files',
        description: filesCaption[0],
        text: '',
        buttons: onlyButton('keep_all', keepAll),
      }
    : null;

  const panels = chat.controls('question.panel');
  return {
    queue: chat.controls('queue.item').map(readQueued),
    jobs: chat.controls('job.item').map(readJob),
    subagents: jobCount(true),
    backgroundTasks: jobCount(false),
    files,
    changedFiles: Number(filesCaption?.[1] ?? 0),
    questionnaire: panels.length === 1 ? readQuestionnaire(panels[0]) : null,
    hasQuestion: panels.length > 0,
    banner: captions
      .filter(
        ({ element, text }) =>
          !element.closest(css('button.any')) && text.split(' ').length >= FEWEST_BANNER_WORDS,
      )
      .map(({ text }) => text)
      .join('\n'),
  };
}

/**
 * @param {Chat} chat
 * @returns {ButtonGroup[]}
 */
export function toolbarOffers(chat) {
  const { queue, jobs, files, questionnaire } = readToolbar(chat);
  return [...queue, ...jobs, ...(files ? [files] : []), ...(questionnaire ? [questionnaire.offer] : [])];
}
