import { EventRow, isListed } from '../cards/event.jsx';
import { IconButton } from '../common/controls.jsx';
import { useGet } from '../common/hooks.js';
import { BlankSlate, exactText } from '../common/parts.jsx';
import { Sheet } from '../common/sheet.jsx';

/** @typedef {{activity: import('../../types.js').ActivityEvent[], files: string[], decisions: string[]}} Report */

const textRow = (/** @type {string} */ text) => (
  <li class="row">
    <p class="row-body">{exactText(text)}</p>
  </li>
);

/**
 * What one agent has decided, touched and done.
 * @param {{chatId: string, name: string}} props
 */
export function AgentScreenSheet({ chatId, name }) {
  /** @type {import('../../state/fetched.js').Fetched<Report>} */
  const report = useGet('GET /api/agent-screen', { chatId });
  const { decisions = [], files = [], activity = [] } = report.data ?? {};
  const sections = Object.entries({
    Decisions: decisions.map(textRow),
    Files: files.map(textRow),
    Activity: activity.filter(isListed).map((event) => <EventRow {...event} chatId="" />),
  }).filter(([, rows]) => rows.length > 0);
  const why =
    report.blank('Its activity could not be read') ?? (!sections.length && { title: 'Nothing yet' });
  return (
    <Sheet title={name} tools={<IconButton icon="refresh" label="Refresh" onClick={report.load} />}>
      <div class="agent-screen">
        {sections.map(([title, rows]) => [
          <h3 class="section-title">{title}</h3>,
          <ul class="rows" aria-label={title}>
            {rows}
          </ul>,
        ])}
        <BlankSlate icon="activity" why={why} />
      </div>
    </Sheet>
  );
}
