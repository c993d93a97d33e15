import { armedButton } from '../common/arming.js';
import { el, show, showText } from '../common/dom.js';
import { questionView } from './question.js';

/** @import {App, InboxItem, Questionnaire, State} from '../../types.js' */

/**
 * Only the chat that the relay is sending has its options in the state.
 * @param {InboxItem} item
 * @param {State} state
 * @returns {string} What tells this questionnaire from the next; empty if `item` has none to show.
 */
export function questionnaireKey({ kind, chatId }, { activeChatId, questionnaire }) {
  if (kind !== 'question' || chatId !== activeChatId || !questionnaire) return '';
  return JSON.stringify(questionnaire.questions.map(({ number, text }) => [number, text]));
}

/**
 * Build a new one whenever `questionnaireKey` changes.
 * @param {App} app
 * @param {InboxItem} item
 * @returns {import('../common/dom.js').View<InboxItem>}
 */
export function questionnaireCard(app, { chatId }) {
  const { connection, taps, render } = app;
  let shown = /** @type {Questionnaire} */ (connection.state.questionnaire);
  let isSubmitting = false;
  const questions = shown.questions.map((question) => questionView(app, chatId, question));

  async function submit() {
    // The handle of what the user saw: it dies if the answers are changed in Cursor meanwhile.
    const selectorPath = shown.continueSelectorPath;
    isSubmitting = true;
    let isGoingWell = true;
    for (const question of questions) isGoingWell &&= await question.commit();
    if (isGoingWell && (await taps.press({ selectorPath }, 'Answers sent')))
      for (const question of questions) question.forgetWords();
    isSubmitting = false;
    render();
  }

  const skip = armedButton('', () => taps.press({ selectorPath: shown.skipSelectorPath }, 'Skipped'), 'Skip');
  const proceed = armedButton('primary', submit, 'Continue');
  const progress = el('p', 'note');
  const caution = el('p', 'warning');

  return {
    node: el(
      'div',
      'questionnaire',
      ...questions.map(({ node }) => node),
      caution,
      el('div', 'buttons', progress, skip.node, proceed.node),
    ),
    update({ warning }) {
      shown = connection.state.questionnaire ?? shown;
      questions.forEach((question, index) => question.update(shown.questions[index]));
      const answered = questions.filter((question) => question.isAnswered()).length;
      const isCompletedByWords = answered === questions.length && questions.some((one) => one.hasWords());
      const isSkipping = taps.isPending(shown.skipSelectorPath);
      const isBusy = isSubmitting || isSkipping || questions.some((question) => question.isBusy());
      showText(progress, questions.length > 1 ? `${answered} of ${questions.length}` : '');
      showText(caution, warning);
      show(skip.node, shown.skipSelectorPath !== '');
      show(proceed.node, shown.continueSelectorPath !== '');
      skip.update({ isPending: isSkipping, isBlocked: isBusy });
      proceed.update({
        target: shown.continueSelectorPath,
        isPending: isSubmitting,
        isBlocked:
          isBusy ||
          questions.some((one) => one.isErased()) ||
          (shown.continueDisabled && !isCompletedByWords),
      });
    },
  };
}
