import { useRef, useState } from 'preact/hooks';
import { findChat, unreadWindows } from '../../state/chats.js';
import { countWaiting, hasFailed, placeRequests } from '../../state/requests.js';
import { hrefs } from '../../state/router.js';
import { describeOutage } from '../../state/status.js';
import { PromptCard, undelivered } from '../cards/prompt.jsx';
import { questionnaireKey } from '../cards/questionnaire.jsx';
import { RequestOrQuestions } from '../cards/request.jsx';
import { Button } from '../common/controls.jsx';
import { useApp } from '../common/hooks.js';
import { Icon } from '../common/icon.jsx';
import { Line } from '../common/parts.jsx';
import { Screen } from '../frame.jsx';
import { ago } from '../words.js';
import { AgentList } from './agents.jsx';

/** @import {Request} from '../../state/requests.js' */
/** @import {App} from '../../types.js' */
/** @import {Entry} from '../cards/prompt.jsx' */

/** @typedef {{chatId: string, since?: string, itemId?: string} & ({request: Request} | {entry: Entry})} Waiting */

/**
 * What waits, across all windows: first what an alert was about, if one led here, then longest first. Then every agent.
 * @param {import('../../state/router.js').Route} route
 */
export default function InboxScreen(route) {
  const app = useApp();
  const { link, state } = app.connection;
  const isLinked = !describeOutage(link, state);

  // The relay sends only one chat's questions at a time.
  const [openedChatId, setOpenedChatId] = useState(route.chatId);
  const questions = state.inbox.filter(({ kind }) => kind === 'question');
  const opened = questions.find(({ chatId }) => chatId === openedChatId) ?? questions[0];
  if (opened) app.choice.want({ chatId: opened.chatId });

  // Set once, so that nothing else takes its place. Empty if it no longer waited.
  const alerted = useRef(route.chatId ? undefined : '');
  if (alerted.current === undefined && isLinked) {
    // A chat that has come on screen since, or left it, waits under another id.
    const own = state.inbox.filter(({ chatId }) => chatId === route.chatId);
    const item =
      own.find(({ id }) => id === route.itemId) ??
      own.find(({ kind }) => kind === 'attention' || !route.itemId);
    alerted.current = item?.id ?? '';
  }

  const { waiting, underWay } = sortOut(app);
  const isAlerted = (/** @type {Waiting} */ { itemId }) => itemId === alerted.current;
  const unread = isLinked ? unreadWindows(state).map(({ title }) => title || 'a window') : [];
  return (
    <Screen title="Inbox">
      {route.chatId && alerted.current === '' && (
        <p class="note footnote">
          What your alert was about no longer waits. <a href={hrefs.chat(route.chatId)}>Open its chat</a>
        </p>
      )}
      <Section title="From your alert" items={waiting.filter(isAlerted)} onOpen={setOpenedChatId} />
      {isLinked && countWaiting(state) === 0 && unread.length === 0 && (
        <p class="all-clear">
          <Icon name="check" />
          Nothing is waiting for you
        </p>
      )}
      <Section title="Needs you" items={waiting.filter((one) => !isAlerted(one))} onOpen={setOpenedChatId} />
      <Line class="warning footnote">
        {unread.length > 0 && `Something may be waiting unseen in ${unread.join(', ')}.`}
      </Line>
      <Section title="On their way" items={underWay} onOpen={setOpenedChatId} />
      <AgentList />
    </Screen>
  );
}

/** @param {{title: string, items: Waiting[], onOpen: (chatId: string) => void}} props */
function Section({ title, items, onOpen }) {
  const keyOf = (/** @type {Waiting} */ one) =>
    `${one.chatId} ${'entry' in one ? one.entry.commandId : one.request.id}`;
  if (items.length === 0) return null;
  return (
    <section>
      <h2 class="section-title">{title}</h2>
      <ul class="cards">
        {items.map((one) => (
          <WaitingCard key={keyOf(one)} waiting={one} onOpen={onOpen} />
        ))}
      </ul>
    </section>
  );
}

/** @param {{waiting: Waiting, onOpen: (chatId: string) => void}} props `onOpen` asks for a chat's questions. */
function WaitingCard({ waiting, onOpen }) {
  const { state } = useApp().connection;
  const { chatId, since } = waiting;
  const chat = findChat(state, chatId);
  return (
    <li class="card asking">
      <a class="source" href={hrefs.chat(chatId)}>
        <strong>{chat ? chat.display.title : 'A closed chat'}</strong>
        <span class="project">{chat?.project}</span>
        {since && <span class="age">{ago(since)}</span>}
        <Icon name="forward" />
      </a>
      {'entry' in waiting ? (
        <PromptCard entry={waiting.entry} />
      ) : waiting.request.kind === 'question' && !questionnaireKey(waiting.request, state) ? (
        <div class="request">
          <p class="card-title">{waiting.request.description}</p>
          <Button class="primary wide" onClick={() => onOpen(chatId)}>
            Answer
          </Button>
        </div>
      ) : (
        <RequestOrQuestions request={waiting.request} />
      )}
    </li>
  );
}

/**
 * @param {App} app
 * @returns {{waiting: Waiting[], underWay: Waiting[]}} What needs the user, and the prompts that do not.
 */
function sortOut(app) {
  const { state } = app.connection;
  const entries = undelivered(app);
  const known = [...placeRequests(state).inline.values()];
  const asked = state.inbox.map((item) => {
    const { chatId, since, id: itemId } = item;
    const entry = entries.find(({ commandId }) => commandId === item.commandId);
    return entry
      ? { chatId, since, itemId, entry }
      : { chatId, since, itemId, request: known.find(({ id }) => id === item.id) ?? item };
  });
  const rest = entries
    .filter((entry) => !state.inbox.some(({ commandId }) => commandId === entry.commandId))
    .map((entry) => ({ chatId: entry.chatId, entry }));
  return {
    waiting: [...asked, ...rest.filter(({ entry }) => hasFailed(entry))],
    underWay: rest.filter(({ entry }) => !hasFailed(entry)),
  };
}
