// The words that a capture may keep where it cannot tell who wrote them. None says anything about a project.

/** @param {string} list */
const split = (list) => list.trim().split(/\s+/);

/** Of Cursor's buttons and menus, with likely successors: a renamed button is what a capture must show. */
export const LABEL_WORDS = split(`
  a accept add agent agents all allow allowlist always and answer apply approve ask attach auto autorun back
  background block build cancel changes chat close cloud code collapse command commands confirm context continue
  copy customize debug decline delete deny discard dismiss don done edit every everything execute expand fetch
  file files for generation in input keep later less locally max menu message minimize mode model models more
  multitask never new next no not now ok once open options other permit plan previous proceed queue reject remove
  restore resume retry revert review run sandbox save send session shell show skip start stop submit switch t task
  terminal the this time to tools try undo use view voice yes
  alt backspace cmd ctrl enter esc escape meta return shift tab
`);

/** Of class names, attribute names and their enumerated values. */
export const MARKUP_WORDS = split(`
  action actions active activity ai aria assistant auxiliarybar bar blockquote body bold box btn bubble button
  call card cell checkbox checked choice codicon completed component container content controls data default
  describedby details dialog disabled editor entry error expanded false feed folder footer group header heading
  hidden href human icon id image index inline item key kind label labelledby language line lines link list
  listbox loading markdown menuitem monaco mtk name option pane panel paragraph part parts pending placeholder
  pressed prose role root row running selected sidebar src state status table tablist testid text textbox thread
  title token tool toolbar true type ui user value workbench wrapper
`);
