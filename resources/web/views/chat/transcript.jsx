import { hrefs } from '../../state/router.js';
import { RequestOrQuestions } from '../cards/request.jsx';
import { Button } from '../common/controls.jsx';
import { useApp } from '../common/hooks.js';
import { Icon } from '../common/icon.jsx';
import { openLazySheet } from '../lazy-sheet.js';
import { counted } from '../words.js';
import { useHistory } from './history.jsx';
import { Dots, MessageRow, readBy, rowAttributes, Waiting } from './messages.jsx';
import { QueuedPrompt } from './queue.jsx';

/** @import {placeRequests} from '../../state/requests.js' */
/** @import {ScrollAnchor} from './scroll-anchor.js' */

/**
 * The messages of one chat, and what follows them.
 * @param {{chatId: string, anchor: ScrollAnchor, placed: ReturnType<typeof placeRequests>}} props
 */
export function Transcript({ chatId, anchor, placed }) {
  const app = useApp();
  const { state } = app.connection;
  const { top, messages } = useHistory(chatId, anchor);

  const rows = messages.map((message) => {
    const key = `${message.type} ${message.origin} ${message.id}`;
    const request = placed.inline.get(message.id);
    if (!request)
      return <MessageRow key={key} chatId={chatId} message={message} reads={readBy(message, app)} />;
    if (request === placed.docked)
      return (
        <Waiting key={key} message={message}>
          Waiting for your approval
        </Waiting>
      );
    return (
      <div key={key} class="card asking" {...rowAttributes(message)}>
        <RequestOrQuestions request={request} />
      </div>
    );
  });
  // Cursor often says this in its status alone, with no row for it.
  const isThinking =
    state.agentStatus === 'thinking' && state.messages[state.messages.length - 1]?.type !== 'loading';
  return (
    <div>
      {top}
      <div class="messages">{rows}</div>
      {isThinking && <Dots class="thinking" />}
      <div class="stack">
        {placed.loose.map((request) => (
          <div key={request.id} class="card asking">
            <RequestOrQuestions request={request} />
          </div>
        ))}
      </div>
      <Extras chatId={chatId} />
      <div class="stack">
        {state.composerQueue.items.map((item) => (
          <QueuedPrompt key={item.id} chatId={chatId} item={item} />
        ))}
      </div>
    </div>
  );
}

/**
 * Leads to what the agent has running, and to what it has changed.
 * @param {{chatId: string}} props
 */
function Extras({ chatId }) {
  const app = useApp();
  const { background, changedFiles } = app.connection.state;
  const { subagents, tasks } = background;
  const running = [subagents && counted(subagents, 'subagent'), tasks && counted(tasks, 'task')].filter(
    Boolean,
  );
  const openJobs = () => openLazySheet(app, () => import('../sheets/jobs.jsx'), { chatId });
  if (running.length + changedFiles.count === 0) return null;
  return (
    <div class="chips">
      {running.length > 0 && (
        <Button class="chip" onClick={openJobs}>
          <span class="spinner" />
          <span>{running.join(', ')} running</span>
        </Button>
      )}
      {changedFiles.count > 0 && (
        <a class="chip" href={hrefs.changes(chatId)}>
          <Icon name="changes" />
          <span>{counted(changedFiles.count, 'file')} changed</span>
        </a>
      )}
    </div>
  );
}
