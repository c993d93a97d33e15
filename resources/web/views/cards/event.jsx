import { chatName, findChat } from '../../state/chats.js';
import { hrefs } from '../../state/router.js';
import { useApp } from '../common/hooks.js';
import { Icon } from '../common/icon.jsx';
import { exactText, Warning } from '../common/parts.jsx';
import { capitalised, clock } from '../words.js';

/** @import {ActivityEvent} from '../../types.js' */
/** @import {IconName} from '../common/icon.jsx' */

/** @type {Map<string, [done: string, tried: string, icon: IconName]>} */
const KINDS = new Map([
  ['approve', ['Approved', 'approve', 'check']],
  ['reject', ['Rejected', 'reject', 'close']],
  ['press', ['Pressed', 'press', 'forward']],
  ['prompt', ['Sent a prompt', 'send a prompt', 'send']],
  ['discard', ['Discarded a prompt', 'discard a prompt', 'close']],
  ['stop', ['Stopped the agent', 'stop the agent', 'stop']],
  ['reveal', ['Showed a chat in Cursor', 'show a chat in Cursor', 'screen']],
  ['new_chat', ['Started a chat', 'start a chat', 'plus']],
  ['set_mode', ['Changed the mode', 'change the mode', 'jobs']],
  ['set_model', ['Changed the model', 'change the model', 'jobs']],
  ['set_model_toggle', ['Changed a model setting', 'change a model setting', 'jobs']],
  ['command', ['Reached a command', 'run a command', 'forward']],
  ['guard', ['Changed the guard', 'change the guard', 'shield']],
  ['check', ['Set the check command', 'set the check command', 'check']],
  ['start_check', ['Started the check', 'start the check', 'check']],
  ['cancel_check', ['Cancelled the check', 'cancel the check', 'close']],
  ['send_evidence', ['Sent the evidence', 'send the evidence', 'send']],
  ['open_run', ['Opened a run', 'open a run', 'plus']],
  ['close_run', ['Closed a run', 'close a run', 'close']],
  ['rewrite', ['Had a prompt rewritten', 'have a prompt rewritten', 'send']],
  ['alerts', ['Changed the alerts', 'change the alerts', 'bell']],
  ['move_code', ['Asked for a move code', 'ask for a move code', 'device']],
  ['verify', ['Verified', 'verify', 'check']],
  ['operator', ['Directed the operators', 'direct the operators', 'branch']],
  ['patrol', ['Patrol', 'change patrol', 'jobs']],
  ['message', ['Message', 'send a message', 'bell']],
  ['activity', ['Reported', 'report', 'dot']],
  ['file', ['Touched a file', 'report a file', 'changes']],
  ['decision', ['Decided', 'report a decision', 'check']],
  ['pair', ['Paired', 'pair', 'device']],
  ['move', ['Moved its pairing', 'move its pairing', 'device']],
  ['rename', ['Renamed a device', 'rename a device', 'device']],
  ['revoke', ['Revoked a device', 'revoke a device', 'device']],
]);
/** Looking is not doing. */
const UNLISTED = ['list_modes', 'list_models', 'list_jobs', 'load_older'];
const IN_DOUBT = ['not_confirmed', 'unknown'];

/** @param {ActivityEvent} event */
export const isListed = ({ kind }) => !UNLISTED.includes(kind);

/** @param {ActivityEvent} props */
export function EventRow({ at, kind, actor, chatId, detail, result, title, project }) {
  const { state } = useApp().connection;
  const spoken = kind.replace(/_/g, ' ');
  const [done, tried, picture] = KINDS.get(kind) ?? [capitalised(spoken), spoken, 'activity'];
  const isOk = result === 'ok';
  const known = findChat(state, chatId);
  const isOnlyAsked = kind === 'stop' && (!known || known.stopsAtNextStep);
  const outcome = IN_DOUBT.includes(result)
    ? 'Not confirmed'
    : `Did not happen (${result.replace(/_/g, ' ')})`;
  const nameThen = [title, project].filter(Boolean).join(' · ');
  const name = chatId && ((!known && nameThen) || chatName(state, chatId));
  return (
    <li class="row event" data-kind={isOk ? kind : 'failed'}>
      <span class="event-icon">
        <Icon name={isOk ? picture : 'alert'} />
      </span>
      <div class="row-body">
        <div class="row-head">
          <span class="row-title">
            {!isOk ? `Tried to ${tried}` : isOnlyAsked ? 'Told the agent to stop' : done}
          </span>
          <time class="age" dateTime={at}>
            {clock(at)}
          </time>
        </div>
        {detail && <p class="event-detail">{exactText(detail)}</p>}
        <Warning>{!isOk && outcome}</Warning>
        <p class="note">
          <bdi>{actor}</bdi>
          {actor && name && ' · '}
          {known ? <a href={hrefs.chat(chatId)}>{name}</a> : name}
        </p>
      </div>
    </li>
  );
}
