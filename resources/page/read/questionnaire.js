import { captionOf, linesOf, phraseOf, selfOrInside } from '../dom.js';
import { css, words } from '../vocabulary.js';
import { isDisabled, labelledButtons, withLabel } from './buttons.js';
import { onlyButton } from './button-group.js';

/** @typedef {import('./button-group.js').Button} Button */

/**
 * @param {Element} option
 * @param {string} role
 */
function readOption(option, role) {
  const field = option.querySelector(css('question.field'));
  const isFreeform = field !== null || option.matches(css('question.freeform'));
  const label = captionOf(option.querySelector(css('question.label')), css('question.field'));
  return {
    role,
    letter: phraseOf(option.querySelector(css('question.letter'))),
    label: label || (isFreeform ? 'Other' : phraseOf(option, css('question.letter'))),
    isFreeform,
    isSelected: selfOrInside(option, css('question.selected')) !== null,
    typed: field instanceof HTMLTextAreaElement ? field.value : field && linesOf(field),
    element: /** @type {HTMLElement} */ (option),
  };
}

/**
 * @param {Element} question
 * @param {number} at
 */
function readQuestion(question, at) {
  const options = [...question.querySelectorAll(css('question.option'))];
  return {
    number: phraseOf(question.querySelector(css('question.number'))) || `${at + 1}.`,
    text: phraseOf(question.querySelector(css('question.text')), css('question.number')),
    isActive: question.matches(css('question.active')),
    allowsMultiple: question.matches(css('question.multiple')),
    options: options.map((option, place) => readOption(option, `option:${at}:${place}`)),
  };
}

/** @param {Element} panel */
export function readQuestionnaire(panel) {
  const questions = [...panel.querySelectorAll(css('question.item'))].map(readQuestion);
  const options = questions.flatMap((question) => question.options);
  const labelled = labelledButtons(panel).filter(({ element }) => !element.closest(css('question.option')));
  /** @type {Button[]} */
  const ends = [
    ...onlyButton('skip', withLabel(labelled, 'label.reject')),
    ...onlyButton('continue', withLabel(labelled, 'label.continue')),
  ];
  for (const button of ends) {
    button.isDisabled =
      isDisabled(button.element) || button.element.getAttribute('data-click-ready') === 'false';
  }
  // Next becomes Continue with the last answer. Whoever sends that answer needs Continue's handle beforehand.
  const [next] = onlyButton('continue', withLabel(labelled, 'label.next'));
  if (next && withLabel(labelled, 'label.continue').length === 0)
    ends.push({ ...next, label: words('label.continue')[0], isDisabled: true, turnsPage: true });
  /** @type {import('./button-group.js').ButtonGroup} */
  const offer = {
    kind: 'question',
    key: 'question',
    description: questions.map(({ text }) => text).join('\n'),
    text: JSON.stringify(questions.map((question) => question.options.map(({ label }) => label))),
    selection: JSON.stringify(options.map(({ isSelected, typed }) => [isSelected, typed])),
    // Reports differ on whether options take a scripted click; all agree on real input.
    buttons: [
      ...options.map(({ role, label, element }) => ({
        role,
        label,
        element,
        method: /** @type {const} */ ('mouse'),
      })),
      ...ends,
    ],
  };
  return { questions, totalLabel: phraseOf(panel.querySelector(css('question.stepper'))), offer };
}
