// What tests can ask of the page. Each method is described in docs/simulator.md.
import { resolveCard, setBusy } from './agent.js';
import { addChat, addRows, findChat, findRow, removeRow, updateRow } from './chats.js';
import { state, view } from './state.js';

function add(kind, { chatId, ...fields }) {
  return addRows(findChat(chatId), [{ kind, ...fields }])[0];
}

export function createApi(workbench) {
  const input = () => workbench.composer.input;

  return {
    addHuman: (text, options) => add('human', { text, ...options }).id,
    addAssistant: (text, options) => add('assistant', { text, ...options }).id,
    addAssistantHtml: (html, options) => add('assistant', { html, ...options }).id,
    addTool: (options = {}) => add('tool', options).id,
    addThought: (options = {}) =>
      add('thought', typeof options === 'string' ? { details: options } : options).id,
    addNoise: (text = '5m ago', options = {}) => add('noise', { text, ...options }).id,
    addUnknownRow: (text, options) => add('unknown', { text, ...options }).id,
    addRows: (rows, { chatId } = {}) => addRows(findChat(chatId), rows).map((row) => row.id),
    removeRow,

    appendText(id, chunk) {
      const { row } = findRow(id);
      row.text += chunk;
      view.rowGrew(row);
      return performance.timeOrigin + performance.now();
    },

    askToRun: (command, options) => add('shell', { command, ...options }).callId,
    updateCard: updateRow,
    redraw: (id) => updateRow(id, {}),
    resolveCard,

    askOther(kind, options = {}) {
      if (kind === 'mcp') return add('mcp', options).callId;
      if (kind !== 'questionnaire') throw new Error(`Unknown request: ${kind}`);
      const id = crypto.randomUUID();
      findChat(options.chatId).questionnaire = id;
      view.chatChanged();
      return id;
    },

    setBusy: (busy, { chatId } = {}) => setBusy(findChat(chatId), busy),
    queue: ({ chatId } = {}) => findChat(chatId).queue.map((item) => item.text),

    setStatus(status, { chatId } = {}) {
      findChat(chatId).status = status;
      view.chatChanged();
    },

    setDraft(text, { mention, image } = {}) {
      findChat().images = image ? 1 : 0;
      input().set(text, mention === true ? state.options.file : mention);
    },
    draft: () => input().read().text,
    draftDetails: () => ({ ...input().read(), images: findChat().images }),
    focus: (into) => (into === 'input' ? input() : workbench[into]).focus(),

    configure(settings) {
      const unknown = Object.keys(settings).find((name) => !(name in state.settings));
      if (unknown) throw new Error(`Unknown setting: ${unknown}`);
      Object.assign(state.settings, settings);
      if ('unknownMarkup' in settings || 'decoys' in settings) workbench.composer.redrawTranscript();
      view.chatChanged();
      workbench.stealFocus();
    },

    scrollTo: (place) => workbench.composer.transcript.scrollTo(place),
    switchChat: (id) => workbench.open(findChat(id)),

    addChat(options) {
      const { id } = addChat(options);
      view.chatChanged();
      return id;
    },

    /** Gives up after a while, since focus emulation keeps a minimised page visible. */
    visibilitySettled(visible) {
      if (document.hidden !== visible) return;
      return new Promise((resolve) => {
        document.addEventListener('visibilitychange', () => resolve(), { once: true });
        setTimeout(resolve, 1000);
      });
    },
  };
}
