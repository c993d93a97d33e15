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
      },
      chats: [],
      openKey: null,
      timers: [],
      record: [],
    };

addEventListener('pagehide', () => sessionStorage.setItem('simulator', JSON.stringify(state)));

export function generationIs(...generations) {
  return generations.includes(state.options.generation);
}

/** The model calls these; the view fills them in. */
export const view = {
  rowsChanged(/* chat */) {},
  rowGrew(/* row */) {},
  rowReplaced(/* chat, row */) {},
  chatChanged() {},
};
