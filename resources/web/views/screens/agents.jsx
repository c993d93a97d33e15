import { hrefs } from '../../state/router.js';
import { describeOutage } from '../../state/status.js';
import { Button } from '../common/controls.jsx';
import { useApp } from '../common/hooks.js';
import { BlankSlate, StatusLabel } from '../common/parts.jsx';
import { openLazySheet } from '../lazy-sheet.js';

/** @import {Status} from '../../types.js' */

/** @typedef {{id: string, title: string, project: string, status: Status, lastLine?: string, draft?: string}} Agent */

/** @type {Status} */
const CLOSED = { label: 'Closed', tone: 'quiet' };

/**
 * Every chat, in Cursor's order so that rows stay put, but dormant ones last, the latest first;
 * then closed ones that still have a draft here.
 */
export function AgentList() {
  const app = useApp();
  const { link, state } = app.connection;
  const written = app.drafts.all;
  const ranked = [...state.chats].sort(
    (a, b) =>
      Number(a.display.isDormant) - Number(b.display.isDormant) ||
      (b.activeAt ?? '').localeCompare(a.activeAt ?? ''),
  );
  const open = ranked.map((chat) => {
    const status = chat.display;
    const old = /** @type {Status} */ ({ label: `Was: ${status.label}`, tone: 'quiet' });
    return {
      ...chat,
      title: chat.display.title,
      project: chat.kind === 'built_in' ? `${chat.project}, built-in` : chat.project,
      status: link === 'offline' ? old : status,
      draft: written.get(chat.id),
    };
  });
  const closed = [...written]
    .filter(([id]) => id && link === 'online' && !state.chats.some((chat) => chat.id === id))
    .map(([id, draft]) => ({ id, title: 'A closed chat', project: '', status: CLOSED, draft }));
  const agents = [...open, ...closed];
  const why = describeOutage(link, state)
    ? { title: 'No agents to show', isLoading: link === 'connecting' }
    : { title: 'No agents yet', detail: 'Open an agent chat in Cursor.' };
  const openRuns = () => openLazySheet(app, () => import('../sheets/runs.jsx'), {});
  return (
    <section>
      {agents.length > 0 && <h2 class="section-title">Agents</h2>}
      <ul class="rows">
        {agents.map((agent) => (
          <AgentRow key={agent.id} {...agent} />
        ))}
      </ul>
      <BlankSlate icon="screen" why={agents.length === 0 && why} />
      <div class="form">
        <Button class="wide" onClick={openRuns}>
          Built-in agent
        </Button>
      </div>
    </section>
  );
}

/** @param {Agent} props */
function AgentRow({ id, title, project, status, lastLine, draft }) {
  const text = (draft ?? lastLine ?? '').slice(0, 300);
  return (
    <li>
      <a class="row agent" href={hrefs.chat(id)}>
        <span class="mark" data-tone={status.tone} />
        <div class="row-body">
          <div class="row-head">
            <span class="row-title">{title}</span>
            {project && <span class="project">{project}</span>}
            <StatusLabel {...status} />
          </div>
          {text && (
            <p class="row-line">
              {draft && <span class="draft-label">Draft: </span>}
              <span>{text}</span>
            </p>
          )}
        </div>
      </a>
    </li>
  );
}
