// How a questionnaire behaves, in either of its markups.
import { updateChat } from './chats.js';
import { control } from './controls.js';
import { h } from './dom.js';
import { record } from './record.js';
import { state } from './state.js';

// `drawing` changes whenever the nodes are to be replaced. Typing leaves it alone, or the box would lose the focus.
function redraw(chat) {
  updateChat(chat, { questionnaire: { ...chat.questionnaire, drawing: ++state.clock } });
}

export function ask(chat, questions, id = crypto.randomUUID()) {
  const blank = (question) => ({ options: [], ...question, picked: [], typed: '' });
  chat.questionnaire = { id, questions: questions.map(blank), shifts: 0, step: 0 };
  redraw(chat);
  return id;
}

export function shift(chat) {
  chat.questionnaire.shifts++;
  redraw(chat);
}

function answerTo({ options, picked, typed }) {
  return [...picked]
    .sort((a, b) => a - b)
    .map((index) => options[index] ?? typed)
    .filter((text) => text.trim());
}

function select(question, index) {
  question.picked = question.multiple ? [...new Set([...question.picked, index])] : [index];
}

const fields = new WeakMap();

/** `repaint` brings the marks and Continue up to date in place, after typing. */
export function questionnaire(chat, repaint) {
  const { questions, shifts, step } = chat.questionnaire;
  const unanswered = () => questions.findIndex((question) => !answerTo(question).length);
  const finish = (outcome) => {
    record('answer', { chatId: chat.id, ...outcome });
    updateChat(chat, { questionnaire: null });
  };

  const submit = {
    label: 'Continue',
    control: 'continue',
    act: () => unanswered() < 0 && finish({ answers: questions.map(answerTo) }),
  };
  const turnPage = () => {
    chat.questionnaire.step = (step + 1) % questions.length;
    redraw(chat);
  };

  const option = (question, label, index) => {
    const free = index === question.options.length;
    const picked = () => question.picked.includes(index);
    const pick = () => {
      if (question.multiple && picked()) question.picked = question.picked.filter((each) => each !== index);
      else select(question, index);
      redraw(chat);
      if (free && picked()) fields.get(question).focus();
    };
    const meaning = (act) => () => ({
      label,
      control: 'option',
      needsRealInput: state.settings.optionsNeedRealInput,
      act,
    });
    return {
      label,
      free,
      picked,
      letter: String.fromCharCode(65 + index),
      bind: (element) => control(element, meaning(pick)),
      bindField(element) {
        fields.set(question, element);
        return control(
          element,
          meaning(() => picked() || pick()),
        );
      },
      type(text) {
        question.typed = text;
        select(question, index);
        repaint();
      },
    };
  };

  return {
    questions,
    active: unanswered() < 0 ? questions.length - 1 : unanswered(),
    step,
    ready: () => unanswered() < 0,
    options: (question) =>
      [...question.options, ...(question.other ? ['Other...'] : [])].map((label, index) =>
        option(question, label, index),
      ),
    inert: (tag = 'div') =>
      Array.from({ length: shifts }, () =>
        control(h(`${tag}.ui-1sp4c3r`), { label: 'Inert sibling', control: 'decoy' }),
      ),
    skip: (element) =>
      control(element, { label: 'Skip', control: 'skip', act: () => finish({ skipped: true }) }),
    /** One button that turns the page, round and round, until it can submit. */
    nextOrProceed: (element) =>
      control(element, () =>
        unanswered() < 0 || questions.length === 1
          ? submit
          : { label: 'Next', control: 'next', act: turnPage },
      ),
    proceed: (element) => control(element, submit),
  };
}
