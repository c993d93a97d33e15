const GLYPHS = { run: '⌘⏎', skip: '⌘⌫', always: '⇧⌘⏎' };
const MIXED = { run: 'Ctrl+⏎', skip: 'Ctrl+⌫', always: 'Ctrl+Shift+⏎' };
const WORDS = { run: 'Ctrl+Enter', skip: 'Escape', always: 'Shift+Enter' };
const CARETS = { run: '^', skip: '^⌫', always: '^⇧' };

/** For each style, the hint of a button: bare text, or `[tag, text]` for an element. */
export const HINT_STYLES = {
  'glyphs in a span': (button) => [['span', GLYPHS[button]]],
  'glyphs as text': (button) => [` ${GLYPHS[button]}`],
  'a caret': (button) => [['span', CARETS[button]]],
  'words and glyphs': (button) => [' ', ['span', MIXED[button]]],
  'words in a span': (button) => [['span', WORDS[button]]],
  'words in brackets': (button) => [` (${WORDS[button]})`],
  'a kbd for each key': (button) => WORDS[button].split('+').map((key) => ['kbd', key]),
};

export const HINTED_BUTTONS = Object.keys(WORDS);
