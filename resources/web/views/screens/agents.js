import { onDemand } from '../on-demand.js';
import { hrefs } from '../../state/router.js';
import { describeChat, describeOutage, isDormant, titleOf } from '../../state/status.js';
import { button, el, keyedList, setAttribute, setText, show, showText } from '../common/dom.js';
import { blankSlate, statusLabel } from '../common/parts.js';

/** @import {Status} from '../../state/status.js' */
/** @import {App} from '../../types.js' */
/** @import {View} from '../common/dom.js' */

/** @typedef {{id: string, title: string, project: string, status: Status, lastLine?: string, draft?: string}} Agent */

/** @type {Status} */
const CLOSED = { label: 'Closed', tone: 'quiet' };

/**
 * Every chat, in Cursor's order so that rows stay put, but dormant ones last, the latest first;
 * then closed ones that still have a draft here.
 * @param {App} app
 * @returns {View}
 */
export function agentList(app) {
  const { connection, drafts } = app;
  const rows = el('ul', 'rows');
  const list = keyedList(rows, ({ id }) => id, agentRow);
  const blank = blankSlate('screen');
  const heading = el('h2', 'section-title', 'Agents');
  const openRuns = () =>
    onDemand(
      app,
      () => import('../sheets/runs.js'),
      (sheet) => sheet.openRuns(app),
    );
  const builtIn = el('div', 'form', button('wide', openRuns, 'Built-in agent'));
  return {
    node: el('section', '', heading, rows, blank.node, builtIn),
    update() {
      const { link, state } = connection;
      const written = drafts.all;
      const ranked = [...state.chats].sort(
        (a, b) =>
          Number(isDormant(a)) - Number(isDormant(b)) || (b.activeAt ?? '').localeCompare(a.activeAt ?? ''),
      );
      const open = ranked.map((chat) => {
        const status = describeChat(chat, state);
        const old = /** @type {Status} */ ({ label: `Was: ${status.label}`, tone: 'quiet' });
        return {
          ...chat,
          title: titleOf(chat),
          project: chat.kind === 'built_in' ? `${chat.project}, built-in` : chat.project,
          status: link === 'offline' ? old : status,
          draft: written.get(chat.id),
        };
      });
      const closed = [...written]
        .filter(([id]) => id && link === 'online' && !state.chats.some((chat) => chat.id === id))
        .map(([id, draft]) => ({ id, title: 'A closed chat', project: '', status: CLOSED, draft }));
      const agents = [...open, ...closed];
      const outage = describeOutage(link, state);
      list(agents);
      show(heading, agents.length > 0);
      if (agents.length > 0) blank.update(undefined);
      else if (outage) blank.update({ title: 'No agents to show', isLoading: link === 'connecting' });
      else blank.update({ title: 'No agents yet', detail: 'Open an agent chat in Cursor.' });
    },
  };
}

/**
 * @param {Agent} first
 * @returns {View<Agent>}
 */
function agentRow({ id }) {
  const mark = el('span', 'mark');
  const [title, project, words] = [el('span', 'row-title'), el('span', 'project'), el('span')];
  const status = statusLabel();
  const draftLabel = el('span', 'draft-label');
  const line = el('p', 'row-line', draftLabel, words);
  const body = el('div', 'row-body', el('div', 'row-head', title, project, status.node), line);
  return {
    node: el('li', '', el('a', { class: 'row agent', href: hrefs.chat(id) }, mark, body)),
    update(agent) {
      const text = (agent.draft ?? agent.lastLine ?? '').slice(0, 300);
      setAttribute(mark, 'data-tone', agent.status.tone);
      setText(title, agent.title);
      showText(project, agent.project);
      status.update(agent.status);
      showText(draftLabel, agent.draft && 'Draft: ');
      setText(words, text);
      show(line, text !== '');
    },
  };
}
