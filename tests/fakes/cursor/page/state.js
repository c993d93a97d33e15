const saved = sessionStorage.getItem('simulator');

/** Everything that survives a reload, as plain data. */
export const state = saved
  ? JSON.parse(saved)
  : {
      options: null,
      settings: {
        submitKey: 'enter',
        clearDelayMs: 0,
        rowDelayMs: 0,
        swallowEnter: false,
        ignoreStop: false,
        stealFocus: false,
        unknownMarkup: false,
        busyOnPrompt: false,
        typeahead: false,
        decoys: true,
        modes: [
          { id: 'agent', label: 'Agent' },
          { id: 'plan', label: 'Plan' },
          { id: 'debug', label: 'Debug' },
          { id: 'chat', label: 'Ask' },
        ],
        models: ['Model 5', 'Model 5.5'],
        menusNeedRealInput: false,
        optionsNeedRealInput: false,
        triggerShowsEffort: false,
        pageSize: null,
      },
      chats: [],
      openKey: null,
      visitedKeys: [],
      planTab: null,
      clock: 0,
      timers: [],
      record: [],
    };

addEventListener('pagehide', () => sessionStorage.setItem('simulator', JSON.stringify(state)));

/** G5 is also G4: it draws all that nobody has seen change as G4 does. */
export function generationIs(...generations) {
  const { generation } = state.options;
  return generations.includes(generation) || (generation === 'G5' && generations.includes('G4'));
}

export function inAgentsWindow() {
  return state.options.kind === 'agents';
}

/** The model calls these; the view fills them in. */
export const view = {
  rowsChanged(/* chat */) {},
  rowGrew(/* row */) {},
  rowReplaced(/* chat, row */) {},
  chatChanged() {},
  open(/* chat */) {},
  setDraft(/* chat, text */) {},
};
