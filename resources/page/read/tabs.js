// The window's tabs and sidebar rows: all that it shows of the chats that are not open.
import { captionOf, findAround, isRendered, phraseOf, selfOrInside, withoutNested } from '../dom.js';
import { css, findPreferred, words } from '../vocabulary.js';

const ID_ATTRIBUTES = ['data-resource-name', 'data-sidebar-file-drop-agent-id', 'data-sidebar-item-key'];
const COMPOSER_ID = /^(bc-)?[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;

/** @param {Element} tab */
function idOf(tab) {
  for (const name of ID_ATTRIBUTES) {
    const value = selfOrInside(tab, `[${name}]`)?.getAttribute(name);
    if (value && (name !== 'data-sidebar-item-key' || value.startsWith('row:')))
      return value.replace(/^row:/, '');
  }
  return '';
}

/** @param {Element} tab */
function readTab(tab) {
  const title = findPreferred(tab, 'tab.title') ?? tab;
  const section = tab.closest(css('tab.section'));
  return {
    id: idOf(tab),
    title: captionOf(title),
    project: section ? phraseOf(findPreferred(section, 'tab.sectionTitle')) : '',
    isActive: selfOrInside(tab, css('tab.active')) !== null,
    isWaiting: tab.querySelector(css('tab.waiting')) !== null,
    isWorking: tab.querySelector(css('tab.working')) !== null,
    // The label, which keeps a click away from the close icon at the right.
    element: /** @type {HTMLElement} */ (title),
  };
}

/** @typedef {ReturnType<typeof readTab>} Tab */

/**
 * Where neither has an id, the only tab and the only sidebar row of a title are one chat. The tab stays.
 * @param {Tab[]} tabs
 */
function withoutSidebarTwins(tabs) {
  const isRow = (/** @type {Tab} */ { element }) => element.closest(css('tab.sidebarRow')) !== null;
  return tabs.filter((row) => {
    const namesakes = isRow(row) ? tabs.filter(({ title }) => title === row.title) : [];
    const tab = namesakes.length === 2 && namesakes.find((other) => !isRow(other));
    if (!tab || tab.id || row.id || tab.isActive !== row.isActive || !isRendered(tab.element)) return true;
    tab.isWaiting ||= row.isWaiting;
    tab.isWorking ||= row.isWorking;
    return false;
  });
}

/**
 * @param {Element[]} [transcripts] Not searched.
 * @returns {Tab[]}
 */
export function readTabs(transcripts = []) {
  const tabs = withoutNested(findAround(css('tab.any'), transcripts))
    .filter((tab) => !tab.closest(css('chat.ignored', 'assistant.prose')))
    .flatMap((element) => {
      const tab = readTab(element);
      // Files have tabs of the same kind.
      const isFile =
        element.matches(css('tab.editor')) &&
        !COMPOSER_ID.test(tab.id) &&
        !element.matches(css('tab.chatEditor'));
      const isButton =
        !tab.id &&
        !tab.isActive &&
        !element.matches(css('tab.surelyAChat')) &&
        words('label.notAChat').includes(tab.title);
      return isFile || isButton ? [] : [tab];
    });
  return withoutSidebarTwins(tabs);
}
