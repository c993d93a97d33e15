import { button, el, keyedList, setAttribute, setText, show, showPending } from '../common/dom.js';
import { growingBox } from '../common/parts.js';

/** @import {App, Question, QuestionOption} from '../../types.js' */

/** @typedef {{words?: string, meansWords?: boolean}} Kept */

/**
 * One question. A tapped option shows as chosen only once Cursor shows it so. Typed words stay on the phone,
 * across reloads, until `commit`.
 * @param {App} app
 * @param {string} chatId
 * @param {Question} first
 */
export function questionView({ taps, sessionStore, render }, chatId, first) {
  const subject = `answer ${chatId} ${first.number} ${first.text}`;
  let question = first;
  /** `meansWords` is whether they are the answer, rather than left over from before another option was tapped. */
  let { words = '', meansWords = false } = sessionStore.get(subject, /** @type {Kept} */ ({}));
  let tapped = '';

  const ownOption = () => question.options.find(({ isFreeform }) => isFreeform);
  const hasWords = () => meansWords && words.trim() !== '';

  /** Cursor would send words that have been deleted here. */
  function isErased() {
    const own = ownOption();
    return meansWords && !hasWords() && Boolean(own?.isSelected && own.typed);
  }

  function remember() {
    sessionStore.set(subject, words ? { words, meansWords } : null);
    render();
  }

  /**
   * @param {QuestionOption} option
   * @param {string} [text]
   */
  function answer({ selectorPath }, text) {
    tapped = selectorPath;
    return taps.send({ subject, name: 'answer_question', payload: { selectorPath, text } });
  }

  /** @param {QuestionOption} option */
  function choose(option) {
    const isUnticking = question.allowsMultiple && (option.isSelected || hasWords());
    if (option.isFreeform && !isUnticking) {
      words = box.node.value;
      meansWords = true;
      box.node.focus();
    } else {
      const wasOutshone = hasWords() && !question.allowsMultiple;
      if (option.isFreeform || !question.allowsMultiple) meansWords = false;
      if (option.isFreeform ? option.isSelected : !(wasOutshone && option.isSelected)) answer(option);
    }
    remember();
  }

  /** @param {QuestionOption} option */
  function isChosen({ isFreeform, isSelected }) {
    if (!hasWords()) return isSelected;
    return isFreeform || (isSelected && question.allowsMultiple);
  }

  /** @param {QuestionOption} initial */
  function optionView(initial) {
    let option = initial;
    const node = button(
      'option',
      () => choose(option),
      el('span', { class: 'option-letter', 'aria-hidden': 'true' }, option.letter),
      el('span', '', option.label || 'Other'),
    );
    return {
      node,
      update(/** @type {QuestionOption} */ current) {
        option = current;
        const isBusy = taps.isPending(subject);
        setAttribute(node, 'aria-pressed', String(isChosen(option)));
        showPending(node, isBusy && tapped === option.selectorPath, isBusy || !option.selectorPath);
      },
    };
  }

  const box = growingBox({ placeholder: 'Your own answer', 'aria-label': 'Your own answer' });
  box.node.addEventListener('input', () => {
    words = box.node.value;
    meansWords = true;
    remember();
  });
  const heading = el('legend', 'card-title');
  const hint = el('p', 'note', 'Choose one or more.');
  const options = el('div', 'options');
  const list = keyedList(options, ({ letter, label }) => `${letter} ${label}`, optionView);

  return {
    node: el('fieldset', 'question', heading, hint, options, ownOption() && box.node),
    /** @param {Question} current */
    update(current) {
      question = current;
      setText(heading, `${question.number} ${question.text}`.trim());
      show(hint, question.allowsMultiple);
      list(question.options);

      box.update(words || (meansWords ? '' : (ownOption()?.typed ?? '')));
    },
    hasWords,
    isErased,
    isAnswered: () => !isErased() && question.options.some(isChosen),
    isBusy: () => taps.isPending(subject),
    /** Types the words into Cursor, unless they are there. */
    async commit() {
      const own = ownOption();
      return !own || !hasWords() || (own.isSelected && own.typed === words) || answer(own, words);
    },
    forgetWords: () => sessionStore.set(subject, null),
  };
}
