// What tests can ask of the page. Each method is described in docs/simulator.md.
import { survey } from '../drift/survey.js';
import { resolveCard, setBusy } from './agent.js';
import { APPROVALS } from './approvals.js';
import { addChat, addRows, findChat, findRow, removeRow, updateChat, updateRow } from './chats.js';
import { openMenus } from './menus.js';
import { toggleLabel } from './model-menu.js';
import { ask, shift } from './questions.js';
import { state, view } from './state.js';
import { changedFiles } from './toolbar.js';

const ONE_QUESTION = [{ text: 'Which database should I use?', options: ['SQLite', 'PostgreSQL'] }];

function add(kind, { chatId, ...fields }) {
  return addRows(findChat(chatId), [{ kind, ...fields }])[0];
}

export function createApi(workbench) {
  const input = (chatId) => workbench.composerOf(findChat(chatId)).input;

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
    addEdit: (options = {}) => add('edit', options).id,
    addPlan: (options = {}) => add('plan', options).id,
    planModel: (id) => findRow(id).row.model,
    addStartedPlan: ({ id, chatId, ...plan } = {}, options = {}) =>
      add('human', { id, chatId, ...options, plan }).id,
    addTodos: (todos, options) => add('todos', { todos, ...options }).id,
    addSubagent: (options = {}) => add('subagent', options).id,
    removeRow,

    addBanner(text, { where = 'transcript', id = crypto.randomUUID(), chatId, role } = {}) {
      if (where === 'transcript') return add('banner', { text, id, chatId, role }).id;
      const chat = findChat(chatId);
      updateChat(chat, { banners: [...chat.banners, { id, text, role }] });
      return id;
    },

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
      if (kind === 'questionnaire') return ask(findChat(options.chatId), ONE_QUESTION, options.id);
      if (!APPROVALS[kind]) throw new Error(`Unknown request: ${kind}`);
      return add('approval', { ask: kind, target: APPROVALS[kind].target, ...options }).callId;
    },

    askQuestions: (questions, { id, chatId } = {}) => ask(findChat(chatId), questions, id),
    shiftQuestions: ({ chatId } = {}) => shift(findChat(chatId)),

    setJobs: (jobs, { chatId } = {}) =>
      updateChat(findChat(chatId), {
        jobs: jobs.map((job) => ({ kind: 'subagent', id: crypto.randomUUID(), ...job })),
      }),
    jobs: ({ chatId } = {}) => findChat(chatId).jobs.map((job) => job.title),
    setChangedFiles: (count, { chatId } = {}) => updateChat(findChat(chatId), { changedFiles: count }),
    changedFiles: ({ chatId } = {}) => changedFiles(findChat(chatId)),

    selection({ chatId } = {}) {
      const { mode, model, toggled } = findChat(chatId);
      return { mode, model, toggles: { [toggleLabel()]: toggled }, openMenus: openMenus() };
    },

    setBusy: (busy, { chatId } = {}) => setBusy(findChat(chatId), busy),
    queue: ({ chatId } = {}) => findChat(chatId).queue.map((item) => item.text),

    setStatus(status, { chatId } = {}) {
      findChat(chatId).status = status;
      view.chatChanged();
    },

    setDraft(text, { mention, image, chatId } = {}) {
      input(chatId).set(text, mention === true ? state.options.file : mention);
      updateChat(findChat(chatId), { images: image ? [{ name: 'image.png', size: 1 }] : [] });
    },
    draft: ({ chatId } = {}) => input(chatId).read().text,
    draftDetails: ({ chatId } = {}) => ({ ...input(chatId).read(), images: findChat(chatId).images.length }),
    focus: (into, chatId) => (into === 'input' ? input(chatId) : workbench[into]).focus(),

    configure(settings) {
      const unknown = Object.keys(settings).find((name) => !(name in state.settings));
      if (unknown) throw new Error(`Unknown setting: ${unknown}`);
      Object.assign(state.settings, settings);
      if ('pageSize' in settings) for (const chat of state.chats) chat.unloaded = null;
      if (['unknownMarkup', 'decoys', 'pageSize'].some((name) => name in settings)) {
        for (const composer of workbench.composers.values()) composer.redrawTranscript();
      }
      view.chatChanged();
      workbench.stealFocus();
    },

    scrollTo: (place, { chatId } = {}) => workbench.composerOf(findChat(chatId)).transcript.scrollTo(place),
    switchChat: (id) => workbench.open(findChat(id)),
    renameChat: (id, title) => updateChat(findChat(id), { title }),

    activeChat: () => findChat().id,
    driftTargets: () => survey(workbench.composerOf(findChat()).root),

    openChatAsEditorTab(options) {
      if (!workbench.openAsEditorTab) throw new Error('This window has no editor tabs');
      const chat = Object.assign(addChat(options), { inEditor: true });
      workbench.openAsEditorTab(chat);
      return chat.id;
    },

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
