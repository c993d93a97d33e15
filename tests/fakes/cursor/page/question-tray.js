// The Agents window's questionnaire.
import { h, setAttributes } from './dom.js';
import { questionnaire } from './questions.js';
import { generationIs } from './state.js';
import { documentOf, textOf, tiptap } from './tiptap.js';

function freeText(question, option) {
  const { element } = tiptap({
    content: documentOf(question.typed),
    placeholder: option.label,
    onUpdate: (editor) => option.type(textOf(editor)),
  });
  // A space would otherwise press the button around it.
  element.addEventListener('keyup', (event) => event.preventDefault());
  return option.bindField(element);
}

export function questionTray(chat) {
  if (!chat.questionnaire) return null;
  const repaints = [];
  const repaint = () => repaints.forEach((each) => each());
  const flagged = (element, name, value, isOn) => {
    repaints.push(() => (isOn() ? setAttributes(element, { [name]: value }) : element.removeAttribute(name)));
    return element;
  };
  const form = questionnaire(chat, repaint);
  const isPaged = generationIs('G5') && form.questions.length > 1;
  const active = isPaged ? form.step : form.active;

  const row = (question, option) => {
    const element = h(
      'button.ui-tray-option',
      { 'data-text-input': option.free || null },
      h('span.ui-tray-option__badge', option.letter),
      option.free ? freeText(question, option) : h('span.ui-tray-option__label', option.label),
    );
    return option.bind(flagged(element, 'data-selected', true, option.picked));
  };
  const step = (question, index) =>
    h(
      '.ui-tray-step',
      {
        'data-active': index === active,
        'data-allow-multiple': question.multiple || null,
        style: isPaged && index !== active ? 'display: none' : null,
      },
      h('.ui-tray-step__title', question.text),
      form.inert(),
      form.options(question).map((option) => row(question, option)),
    );
  const button = (label, hint, attributes = {}) =>
    h('button', attributes, h('span', label), h('span.ui-3kbd8xa', hint));
  const mainButton = () => {
    if (!isPaged)
      return form.proceed(flagged(button('Continue', '⏎'), 'data-disabled', '', () => !form.ready()));
    const label = h('span');
    repaints.push(() => (label.textContent = form.ready() ? 'Continue' : 'Next'));
    return form.nextOrProceed(h('button', label, h('span.ui-button__kbs', '⏎')));
  };

  const tray = h(
    '.ui-tray.glass-questionnaire-tray',
    h('.ui-7qs1l5t', form.questions.map(step)),
    h(
      '.ui-tray-footer',
      form.inert(),
      form.skip(button('Skip', 'Esc', { 'data-variant': 'ghost' })),
      h('.ui-tray-footer__primary', mainButton()),
    ),
  );
  repaint();
  return tray;
}
