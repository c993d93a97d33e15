import { actionBar, armedButton } from './action-bar.js';
import { button, el, keyedList, show, showText } from './dom.js';

/** @import {Taps} from '../taps.js' */
/** @import {InboxItem, Question, QuestionOption} from '../types.js' */
/** @import {View} from './dom.js' */

// One subject for all options, so that each tap sees the selection that the last one left.
const SUBJECT = 'answer';

/**
 * Shows as chosen only what Cursor shows as chosen.
 * @param {import('./chat-screen.js').App} app
 * @returns {View<InboxItem>}
 */
export function questionCard({ connection, taps }) {
  const questions = el('div');
  const unsaved = el('p', 'note', 'Save or clear your text to continue.');
  const caution = el('p', 'warning');
  const bar = actionBar(taps);
  const list = keyedList(
    questions,
    (/** @type {Question} */ { number, text }) => `${number} ${text}`,
    () => questionView(taps),
  );
  /** @type {InboxItem} */
  let item;

  function update() {
    const { questionnaire } = connection.state;
    if (!questionnaire) return;
    list(questionnaire.questions);
    const hasUnsaved = [...questions.querySelectorAll('input')].some((box) => box.value.trim() !== '');
    const isBlocked = questionnaire.continueDisabled || hasUnsaved || taps.isPending(SUBJECT);
    show(unsaved, hasUnsaved);
    showText(caution, item.warning);
    bar.update(
      item.actions.map((action) => ({
        ...action,
        disabled: isBlocked && action.selectorPath === questionnaire.continueSelectorPath,
      })),
    );
  }
  questions.addEventListener('input', update);

  return {
    node: el('div', 'card request', questions, unsaved, caution, bar.node),
    update(current) {
      item = current;
      update();
    },
  };
}

/**
 * @param {Taps} taps
 * @returns {View<Question>}
 */
function questionView(taps) {
  const heading = el('p', 'card-heading');
  const hint = el('p', 'note', 'Choose one or more.');
  const options = el('div');
  const list = keyedList(
    options,
    (/** @type {QuestionOption} */ { selectorPath, letter, label }) => `${selectorPath} ${letter} ${label}`,
    (option) => optionView(taps, option),
  );
  return {
    node: el('div', 'question', heading, hint, options),
    update(question) {
      showText(heading, `${question.number} ${question.text}`);
      show(hint, question.allowsMultiple);
      list(question.options);
    },
  };
}

/**
 * @param {Taps} taps
 * @param {QuestionOption} option
 * @returns {View<QuestionOption>}
 */
function optionView(taps, { selectorPath, letter, label, isFreeform }) {
  const choice = armedButton('', () => taps.send(SUBJECT, 'answer_question', { selectorPath }), 'option');
  const box = el('input');
  box.placeholder = 'Your own answer';
  box.setAttribute('aria-label', box.placeholder);
  const save = button('Save', () => {
    const text = box.value;
    taps.send(SUBJECT, 'answer_question', { selectorPath, text }, () => {
      if (box.value === text) box.value = '';
    });
  });
  return {
    node: el('div', '', choice.node, ...(isFreeform ? [el('div', 'own-answer', box, save)] : [])),
    update({ isSelected, typed }) {
      const busy = !selectorPath || taps.isPending(SUBJECT);
      showText(choice.node, `${letter ? `${letter}. ` : ''}${label}${typed ? `: ${typed}` : ''}`);
      choice.node.setAttribute('aria-pressed', String(isSelected));
      choice.update(busy);
      save.disabled = busy || box.value.trim() === '';
    },
  };
}
