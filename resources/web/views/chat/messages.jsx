import { useRef } from 'preact/hooks';
import { StopButton } from '../cards/action-bar.jsx';
import { CodeBlock } from '../cards/code-block.jsx';
import { PlanCard } from '../cards/plan.jsx';
import { Bubble } from '../cards/prompt.jsx';
import { Prose } from '../cards/prose.jsx';
import { useApp } from '../common/hooks.js';
import { Icon } from '../common/icon.jsx';
import { memo } from '../common/memo.jsx';
import { exactText, Line, lineCounts } from '../common/parts.jsx';

/** @import {Human, Message, Tool} from '../../types.js' */

const BAD_OUTCOMES = new Map(Object.entries({ failed: 'Failed', skipped: 'Skipped' }));
const RAN = /** @type {const} */ ({ label: 'Ran', icon: 'check' });
const UNKNOWN = /** @type {const} */ ({ label: 'Outcome unknown', icon: 'dot' });

/** @param {Message} message What the styles tell rows apart by. */
export const rowAttributes = ({ type, origin }) => ({ 'data-type': type, 'data-origin': origin });

/** @typedef {{chatId: string, message: Message, reads: unknown}} RowProps `reads` comes from `readBy`. */

/** A streamed word renders only its own message. Later relays may send other types, which are left out. */
export const MessageRow = memo((/** @type {RowProps} */ { chatId, message }) => {
  const attributes = rowAttributes(message);
  switch (message.type) {
    case 'human':
      return <HumanMessage chatId={chatId} message={message} />;
    case 'assistant':
      return <Prose content={message} {...attributes} />;
    case 'tool':
      return <ToolCall message={message} />;
    case 'thought':
      return (
        <p class="note" {...attributes}>
          {`${message.action} ${message.details}`.trim()}
        </p>
      );
    case 'plan':
      return <PlanCard chatId={chatId} plan={message} {...attributes} />;
    // It cannot be answered, as its card is off screen in Cursor.
    case 'run_command':
      return (
        <Waiting message={message}>
          <strong>Waiting to run</strong> <code>{exactText(message.command)}</code>
        </Waiting>
      );
    case 'loading':
      return <Dots {...attributes} />;
    default:
      return null;
  }
});

/**
 * What a row shows besides its message.
 * @param {Message} message
 * @param {import('../../types.js').App} app
 */
export function readBy(message, { prompts, taps }) {
  if (message.type === 'human') return prompts.delivered;
  return (
    'actions' in message && message.actions?.map(({ selectorPath }) => taps.isPending(selectorPath)).join()
  );
}

/** @param {{message: Message, children: import('preact').ComponentChildren}} props */
export const Waiting = ({ message, children }) => (
  <div {...rowAttributes(message)}>
    <div class="tool-line waiting">
      <Icon name="alert" />
      <p>{children}</p>
    </div>
  </div>
);

/** @param {Record<string, string | undefined>} attributes */
export const Dots = (attributes) => (
  <div {...attributes}>
    <div class="dots" role="img" aria-label="Working">
      <i />
      <i />
      <i />
    </div>
  </div>
);

/** @param {{chatId: string, message: Human}} props */
function HumanMessage({ chatId, message }) {
  const { connection, prompts } = useApp();
  const { delivered } = prompts;
  const row = useRef({ drawnAt: Date.now(), isDelivered: false }).current;
  const squeezed = (/** @type {string} */ text) => text.replace(/\s/g, '');
  if (delivered?.chatId === chatId && squeezed(delivered.text) === squeezed(message.text)) {
    // An earlier prompt may have had the same words.
    const newest = connection.state.messages.filter(({ type }) => type === 'human').pop();
    // A receipt stays: taking it away would move what is below it.
    row.isDelivered ||= row.drawnAt >= delivered.at && newest?.id === message.id;
  }
  return (
    <div class="outgoing" {...rowAttributes(message)}>
      <Bubble {...message} />
      <Line class="receipt">{row.isDelivered && 'Delivered'}</Line>
    </div>
  );
}

/** @param {{message: Tool}} props */
function ToolCall({ message }) {
  const { status, action, details, summaryText, filename, diffBlock, outcome = '', actions = [] } = message;
  const bad = BAD_OUTCOMES.get(outcome);
  const ending = outcome === 'ran' ? RAN : UNKNOWN;
  const isLoading = status === 'loading';
  const target = [details, filename && !details.includes(filename) ? filename : ''].filter(Boolean).join(' ');
  const counts = lineCounts(message);
  return (
    <div {...rowAttributes(message)}>
      <div class="tool-row">
        <div class="tool-line">
          <span class="tool-mark" role="img" aria-label={isLoading ? 'In progress' : (bad ?? ending.label)}>
            {isLoading ? <span class="spinner" /> : <Icon name={bad ? 'close' : ending.icon} />}
          </span>
          <p>
            {bad && bad !== action && <span class="outcome" data-outcome={outcome}>{`${bad}: `}</span>}
            {action && <strong>{action}</strong>}
            {target && [' ', <code>{target}</code>]}
            {counts && [' ', counts]}
            {summaryText && summaryText !== action && <span class="tool-summary">{summaryText}</span>}
          </p>
        </div>
        <div>
          {actions.map((one) => one.type === 'stop' && <StopButton key={one.selectorPath} action={one} />)}
        </div>
      </div>
      <div class="tool-diff-host" data-outcome={outcome}>
        {diffBlock && <CodeBlock block={diffBlock} />}
      </div>
    </div>
  );
}
