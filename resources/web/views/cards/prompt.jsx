import { useRef } from 'preact/hooks';
import { isRefusal } from '../../state/actions.js';
import { hasFailed } from '../../state/requests.js';
import { ArmedButton, Button } from '../common/controls.jsx';
import { useApp } from '../common/hooks.js';
import { Note } from '../common/parts.jsx';
import { counted } from '../words.js';
import { ActionBar, ActionButton } from './action-bar.jsx';

/** @import {App, OutboxEntry} from '../../types.js' */

/** @typedef {OutboxEntry & {images?: number}} Entry */

const STATES = new Map(
  Object.entries({
    unsent: 'Waiting for a connection',
    unconfirmed: 'Waiting for a connection',
    queued: 'Queued',
    held: 'On hold',
    sending: 'Sending…',
    failed: 'Not sent',
    unknown: 'May not have been sent',
  }),
);
const DISCARDABLE = ['queued', 'held', 'failed', 'unknown'];

/**
 * Every prompt that has not reached Cursor: the relay's, then those that only this phone has.
 * @param {App} app
 * @returns {Entry[]}
 */
export function undelivered({ connection: { link, state }, prompts }) {
  const local = prompts.unacknowledged.map((prompt) => ({
    ...prompt,
    state: link === 'online' ? 'sending' : prompt.hasLeft ? 'unconfirmed' : 'unsent',
  }));
  // Another tab may still list one that the relay has.
  const isLocal = (/** @type {Entry} */ one) =>
    !state.outbox.some(({ commandId }) => commandId === one.commandId);
  return [...state.outbox, ...local.filter(isLocal)];
}

/** @param {{text: string, mentions?: {name: string}[], images?: number}} props */
export const Bubble = ({ text, mentions = [], images = 0 }) => (
  <div class="bubble">
    <p>{text}</p>
    {mentions.map(({ name }) => (
      <span class="mention">{name}</span>
    ))}
    {images > 0 && <span class="mention">{counted(images, 'image')}</span>}
  </div>
);

/** @param {{entry: Entry}} props */
export function PromptCard({ entry }) {
  const { connection, prompts, taps } = useApp();
  const { commandId, state, steerHandle } = entry;
  // The relay's entry does not say how many images the prompt has.
  const images = useRef(entry.images).current;
  const item = connection.state.inbox.find((candidate) => candidate.commandId === commandId);
  const draft = entry.draft ?? item?.draft ?? '';
  const isRecalling = prompts.isRecalling(commandId);
  const isDiscarding = taps.isPending(commandId);
  const canDiscard = DISCARDABLE.includes(state);
  const discard = () =>
    taps.send({ subject: commandId, name: 'discard', payload: { promptId: commandId }, done: 'Discarded' });

  return (
    <div class="outgoing" data-state={hasFailed(entry) ? 'failed' : state}>
      <Bubble text={entry.text} images={images} />
      <div class="outgoing-state">
        <span class="receipt" role="status">
          {STATES.get(state) ?? state}
        </span>
        {steerHandle !== undefined && (
          <ActionButton class="plain" handle={steerHandle} disabled={isRecalling || isDiscarding}>
            Steer now
          </ActionButton>
        )}
        {(canDiscard || state === 'unsent') && (
          <Button
            class="plain"
            pending={isRecalling}
            disabled={isDiscarding}
            onClick={() => prompts.recall(entry)}
          >
            Edit
          </Button>
        )}
        {/* Armed, since it appears where Edit was and cannot be undone. */}
        {canDiscard && (
          <ArmedButton class="plain" pending={isDiscarding} disabled={isRecalling} onClick={discard}>
            Discard
          </ArmedButton>
        )}
      </div>
      <Note>{entry.reason}</Note>
      {draft !== '' && (
        <div class="desk-draft">
          <Note>The draft in Cursor:</Note>
          <p class="quote">{draft}</p>
        </div>
      )}
      {/* Our own Discard stands in for the item's. */}
      <ActionBar actions={item?.actions.filter((action) => !isRefusal(action)) ?? []} />
    </div>
  );
}
