// The editor window's questionnaire.
import { h, patch } from './dom.js';
import { questionnaire } from './questions.js';
import { generationIs } from './state.js';

const NAME = '.composer-questionnaire-toolbar';

function action(selector, label, hint, disabled) {
  return h(
    generationIs('G1', 'G2') ? selector : 'div',
    { 'data-click-ready': !(disabled && generationIs('G4')), 'data-disabled': disabled },
    h('span.truncate', label),
    h('span.ui-3kbd8xa', hint),
  );
}

export function questionToolbar(chat) {
  if (!chat.questionnaire) return null;
  const repaints = [];
  const live = (draw) => {
    const element = draw();
    repaints.push(() => patch(element, draw()));
    return element;
  };
  const form = questionnaire(chat, () => repaints.forEach((repaint) => repaint()));

  const field = (question, option) => {
    const element = h(`textarea${NAME}-freeform-input`, { placeholder: option.label, rows: 1 });
    element.value = question.typed;
    element.addEventListener('input', () => option.type(element.value));
    return option.bindField(element);
  };
  const row = (question, option) =>
    option.bind(
      h(
        `${NAME}-option${option.free ? `${NAME}-option-freeform` : ''}`,
        { role: 'button' },
        live(() =>
          h(
            `button${NAME}-option-letter${option.picked() ? `${NAME}-option-letter-selected` : ''}`,
            option.letter,
          ),
        ),
        option.free ? field(question, option) : h(`span${NAME}-option-label`, option.label),
      ),
    );
  const block = (question, index) =>
    h(
      `${NAME}-question${index === form.active ? `${NAME}-question-active` : ''}`,
      h(
        `${NAME}-question-label`,
        h(`span${NAME}-question-number`, `${index + 1}.`),
        generationIs('G1') ? ` ${question.text}` : h('.markdown-root', h('p', question.text)),
      ),
      form.inert(),
      form.options(question).map((option) => row(question, option)),
    );

  const step = `${form.active + 1} of ${form.questions.length}`;
  return h(
    NAME,
    h('div', h(`span${NAME}-title`, 'Questions'), ' ', h(`span${NAME}-stepper-label`, step)),
    h('.ui-7qs1l5t', form.questions.map(block)),
    h(
      `${NAME}-actions`,
      form.inert(),
      form.skip(action('.composer-skip-button', 'Skip', 'Esc')),
      form.proceed(live(() => action('.composer-run-button', 'Continue', '⏎', !form.ready()))),
    ),
  );
}
