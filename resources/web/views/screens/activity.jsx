import { chatName } from '../../state/chats.js';
import { EventRow, isListed } from '../cards/event.jsx';
import { Button } from '../common/controls.jsx';
import { useApp, useFetched, usePending } from '../common/hooks.js';
import { memo } from '../common/memo.jsx';
import { BlankSlate } from '../common/parts.jsx';
import { Screen } from '../frame.jsx';
import { AgentScreenSheet } from '../sheets/agent-screen.jsx';
import { dayOf } from '../words.js';

/** @import {Fetched} from '../../state/fetched.js' */
/** @import {ActivityEvent, App} from '../../types.js' */
/** @typedef {{events: ActivityEvent[], more: boolean}} Log */

const NONE = {
  title: 'Nothing yet',
  detail: 'Approvals, prompts and stops from every device are listed here.',
};

/** Who did what, from which device. */
export default function ActivityScreen() {
  const { connection, notices, queries, sheets } = useApp();
  const { link, state } = connection;
  const [isLoadingOlder, track] = usePending();
  // Most of what is logged shows in one of these.
  const signs = [
    link === 'online',
    connection.listChanges,
    state.inbox.length,
    state.outbox.length,
    state.chats.map((c) => c.status),
  ];
  /** @type {Fetched<Log>} */
  const log = useFetched(async () => {
    const reply = await queries.ask('list_activity', {});
    return reply.ok && log.data ? { ...reply, data: withEarlier(reply.data, log.data) } : reply;
  }, signs.join());
  const events = log.data?.events ?? [];

  async function loadOlder() {
    const { ok, data, error } = await queries.ask('list_activity', {
      before: events[events.length - 1].sequence,
    });
    if (ok) log.data = { events: [...(log.data?.events ?? []), ...data.events], more: data.more };
    else notices.fail(error ?? 'Earlier activity could not be read.');
  }
  return (
    <Screen title="Activity" refreshed={log}>
      <div class="chips" role="group" aria-label="By agent">
        {agentsIn(events, connection).map(([chatId, name]) => (
          <Button
            key={chatId}
            class="small"
            onClick={() => sheets.open(<AgentScreenSheet chatId={chatId} name={name} />)}
          >
            {name}
          </Button>
        ))}
      </div>
      <Days events={events} />
      <BlankSlate
        icon="activity"
        why={log.blank('The activity could not be read') ?? (!events.some(isListed) && NONE)}
      />
      {log.data?.more && (
        <Button class="wide" pending={isLoadingOlder} onClick={() => track(loadOlder())}>
          Show earlier
        </Button>
      )}
    </Screen>
  );
}

/**
 * The newest page, followed by the earlier events that are on show, if it reaches back to those.
 * @param {Log} newest
 * @param {Log} shown
 * @returns {Log}
 */
function withEarlier(newest, shown) {
  const oldest = newest.events[newest.events.length - 1]?.sequence;
  const at = shown.events.findIndex(({ sequence }) => sequence === oldest);
  return at < 0 ? newest : { events: [...newest.events, ...shown.events.slice(at + 1)], more: shown.more };
}

const Days = memo((/** @type {{events: ActivityEvent[]}} */ { events }) => {
  /** @type {Map<string, ActivityEvent[]>} */
  const days = new Map();
  for (const event of events.filter(isListed)) {
    const day = dayOf(event.at);
    days.set(day, [...(days.get(day) ?? []), event]);
  }
  return (
    <div>
      {[...days].map(([day, own]) => [
        <h2 class="section-title">{day}</h2>,
        <ul class="rows">
          {own.map((event) => (
            <EventRow key={event.sequence} {...event} />
          ))}
        </ul>,
      ])}
    </div>
  );
});

/**
 * The operators, and any other chat whose agent has reported something.
 * @param {ActivityEvent[]} events
 * @param {App['connection']} connection
 * @returns {[chatId: string, name: string][]}
 */
function agentsIn(events, { drive, state }) {
  const reports = events.filter(({ kind }) => ['activity', 'file', 'decision'].includes(kind));
  const names = new Map(reports.map(({ chatId }) => [chatId, chatName(state, chatId)]));
  for (const { chatId, name } of drive?.operators.filter(({ isLive }) => isLive) ?? [])
    names.set(chatId, name);
  return [...names].filter(([chatId]) => chatId);
}
