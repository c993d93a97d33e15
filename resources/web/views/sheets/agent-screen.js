import { eventRow, isListed } from '../cards/event.js';
import { el, redrawn } from '../common/dom.js';
import { Fetched } from '../../state/fetched.js';
import { iconButton } from '../common/icons.js';
import { blankSlate, exactText } from '../common/parts.js';

/** @import {ActivityEvent, App} from '../../types.js' */

/** @typedef {{activity: ActivityEvent[], files: string[], decisions: string[]}} AgentScreen */

/**
 * What one agent has decided, touched and done.
 * @param {App} app
 * @param {string} chatId
 * @param {string} name
 */
export function openAgentScreen({ connection, api, render, sheets }, chatId, name) {
  /** @type {Fetched<AgentScreen>} */
  const screen = new Fetched(
    () => api.call('GET', `/api/agent-screen?chatId=${encodeURIComponent(chatId)}`),
    render,
  );
  const textRow = (/** @type {string} */ text) => el('li', 'row', el('p', 'row-body', ...exactText(text)));
  const body = redrawn(el('div'), (/** @type {AgentScreen | undefined} */ data) =>
    data
      ? [
          ...section('Decisions', data.decisions.map(textRow)),
          ...section('Files', data.files.map(textRow)),
          ...section(
            'Activity',
            data.activity
              .filter(isListed)
              .map((event) => eventRow({ ...event, chatId: '' }, connection.state)),
          ),
        ]
      : [],
  );
  const blank = blankSlate('activity', screen.load);

  screen.load();
  const content = {
    node: el('div', 'agent-screen', body.node, blank.node),
    update() {
      body.update(screen.data);
      blank.update(
        screen.blank('Its activity could not be read') ??
          (body.node.hasChildNodes() ? undefined : { title: 'Nothing yet' }),
      );
    },
  };
  sheets.open(name, content, { tools: [iconButton('refresh', 'Refresh', screen.load)] });
}

/**
 * @param {string} title
 * @param {HTMLElement[]} rows
 */
function section(title, rows) {
  return rows.length > 0
    ? [el('h3', 'section-title', title), el('ul', { class: 'rows', 'aria-label': title }, ...rows)]
    : [];
}
