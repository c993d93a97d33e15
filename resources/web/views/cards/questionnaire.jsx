import { useMemo, useRef } from 'preact/hooks';
import { Answer } from '../../state/answer.js';
import { ArmedButton, Button, GrowingBox } from '../common/controls.jsx';
import { useApp, usePending } from '../common/hooks.js';
import { Note, Warning } from '../common/parts.jsx';
import { ActionButton } from './action-bar.jsx';

/** @import {InboxItem, Questionnaire, State} from '../../types.js' */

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

/** @param {{item: InboxItem, questionnaire: Questionnaire}} props Key it by `questionnaireKey`. */
export function QuestionnaireCard({ item, questionnaire }) {
  const app = useApp();
  const { questions, skipSelectorPath, continueSelectorPath, continueDisabled } = questionnaire;
  const [isSubmitting, track] = usePending();
  const answers = useMemo(() => questions.map((question) => new Answer(app, item.chatId, question)), []);
  answers.forEach((answer, index) => (answer.question = questions[index]));

  async function submit() {
    const shown = answers.map((answer) => answer.question.options.map((option) => answer.isChosen(option)));
    for (const answer of answers) if (!(await answer.commit())) return;
    const inCursor = app.connection.state.questionnaire?.questions.map(({ options }) =>
      options.map(({ isSelected }) => isSelected),
    );
    if (String(inCursor) !== String(shown))
      return app.notices.fail('Cursor has ticked more than you saw. Check the answers, then tap Continue.');
    // The handle of what the user saw: it dies if the answers are changed in Cursor meanwhile.
    if (await app.taps.press({ selectorPath: continueSelectorPath }, 'Answers sent'))
      for (const answer of answers) answer.forgetWords();
  }

  const given = answers.filter(({ isGiven }) => isGiven).length;
  const isCompletedByWords = given === answers.length && answers.some(({ hasWords }) => hasWords);
  const isReady = (!continueDisabled || isCompletedByWords) && !answers.some(({ isErased }) => isErased);
  const isBusy = isSubmitting || app.taps.isPending(skipSelectorPath) || answers.some((one) => one.isBusy);
  return (
    <div class="questionnaire">
      {answers.map((answer) => (
        <Question answer={answer} />
      ))}
      <Warning>{item.warning}</Warning>
      <div class="buttons">
        <Note>{answers.length > 1 && `${given} of ${answers.length}`}</Note>
        {skipSelectorPath !== '' && (
          <ActionButton handle={skipSelectorPath} done="Skipped" disabled={isBusy}>
            Skip
          </ActionButton>
        )}
        {continueSelectorPath !== '' && (
          <ArmedButton
            class="primary"
            target={continueSelectorPath}
            pending={isSubmitting}
            disabled={isBusy || !isReady}
            onClick={() => track(submit())}
          >
            Continue
          </ArmedButton>
        )}
      </div>
    </div>
  );
}

/** @param {{answer: Answer}} props */
function Question({ answer }) {
  const { number, text, options } = answer.question;
  const box = useRef(/** @type {HTMLTextAreaElement | null} */ (null));
  return (
    <fieldset class="question">
      <legend class="card-title">{`${number} ${text}`.trim()}</legend>
      <Note>{answer.allowsMultiple && 'Choose one or more.'}</Note>
      <div class="options">
        {options.map((option) => (
          <Button
            key={`${option.letter} ${option.label}`}
            class="option"
            aria-pressed={answer.isChosen(option)}
            pending={answer.isBusy && answer.tapped === option.selectorPath}
            disabled={answer.isBusy || !option.selectorPath}
            onClick={() => answer.choose(option) && box.current?.focus()}
          >
            <span class="option-letter" aria-hidden="true">
              {option.letter}
            </span>
            <span>{option.label || 'Other'}</span>
          </Button>
        ))}
      </div>
      {answer.freeform && (
        <GrowingBox
          boxRef={box}
          label="Your own answer"
          placeholder="Your own answer"
          value={answer.text}
          onText={(words) => answer.type(words)}
        />
      )}
    </fieldset>
  );
}
