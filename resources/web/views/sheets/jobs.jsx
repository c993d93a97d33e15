import { StopButton } from '../cards/action-bar.jsx';
import { useApp, useFetched } from '../common/hooks.js';
import { BlankSlate } from '../common/parts.jsx';
import { Sheet, useCloseSheet } from '../common/sheet.jsx';

/**
 * The chat's subagents and background commands.
 * @param {{chatId: string}} props
 */
export default function JobsSheet({ chatId }) {
  const { connection, queries } = useApp();
  const { activeChatId, background } = connection.state;
  const listing = useFetched(() => queries.ask('list_jobs', { chatId }));
  useCloseSheet(activeChatId !== chatId);
  const isOver = background.subagents + background.tasks === 0;
  const why = (!isOver && listing.blank('They could not be listed')) || { title: 'Nothing is running' };
  const rows = background.jobs.map(({ title, kind, actions }) => {
    const stop = actions.find(({ type }) => type === 'stop');
    return (
      <li key={stop?.selectorPath ?? title} class="row">
        <div class="row-body">
          <p class="row-title whole">{title}</p>
          <p class="note">{kind === 'shell' ? 'Command' : 'Subagent'}</p>
        </div>
        {stop && <StopButton action={stop} />}
      </li>
    );
  });
  return (
    <Sheet title="Running in the background">
      <ul class="rows">{rows}</ul>
      <BlankSlate icon="jobs" why={rows.length === 0 && why} />
    </Sheet>
  );
}
