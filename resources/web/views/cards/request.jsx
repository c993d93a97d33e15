import { useMemo } from 'preact/hooks';
import { can } from '../../state/chats.js';
import { ArmedButton, Button } from '../common/controls.jsx';
import { useApp, useSessionText } from '../common/hooks.js';
import { exactText, Note, Warning } from '../common/parts.jsx';
import { counted } from '../words.js';
import { ActionBar } from './action-bar.jsx';
import { CodeBlock } from './code-block.jsx';
import { QuestionnaireCard, questionnaireKey } from './questionnaire.jsx';

/** @import {Request} from '../../state/requests.js' */
/** @import {Action} from '../../types.js' */

const BLOCKED = 'Blocked: it can be run only in Cursor. ';

/**
 * Asks Cursor to bring a chat on screen, which looking at it from here never does.
 * @param {import('../common/controls.jsx').ButtonProps & {chatId: string}} props
 */
export function RevealButton({ chatId, children, ...rest }) {
  const { taps } = useApp();
  const subject = `reveal ${chatId}`;
  const reveal = () => taps.send({ subject, name: 'reveal', payload: { chatId }, done: 'Shown in Cursor' });
  return (
    <Button pending={taps.isPending(subject)} onClick={reveal} {...rest}>
      {children}Show in Cursor
    </Button>
  );
}

/** @param {{request: Request}} props A questionnaire, or any other request. */
export function RequestOrQuestions({ request }) {
  const { state } = useApp().connection;
  const key = questionnaireKey(request, state);
  if (key && state.questionnaire)
    return <QuestionnaireCard key={key} item={request} questionnaire={state.questionnaire} />;
  return <RequestCard key={request.id} request={request} />;
}

/**
 * A command, an approval, an error or a call for attention. Its buttons come after all that they agree to.
 * @param {{request: Request}} props
 */
function RequestCard({ request }) {
  const { state } = useApp().connection;
  const { kind, chatId, candidates, diff, diffBlock, warning, risk, actions } = request;
  const { title, exact } = wordsOf(request);
  // Blank lines could push part of a command out of sight of its buttons.
  const lines = exact.split('\n').length;
  const attached = diff ?? request.output ?? '';
  const attachedLines = useMemo(() => drawAttached(attached), [attached]);
  const answers = actions.filter(({ type }) => kind === 'decision' && type === 'other');
  return (
    <div class="request" data-kind={kind} data-risk={risk?.level}>
      <div class="request-head">
        <p class="card-title">{exactText(title)}</p>
        <Note>{[candidates, lines > 1 && counted(lines, 'line')].filter(Boolean).join(' · ')}</Note>
      </div>
      {exact !== '' && <pre class="command">{drawCommand(exact, risk?.part)}</pre>}
      {attached !== '' && (
        <pre class="attached" data-diff={diff && ''}>
          {attachedLines}
        </pre>
      )}
      {risk?.reason ? (
        <p class="risk">{exactText((risk.level === 'block' ? BLOCKED : '') + risk.reason)}</p>
      ) : null}
      <div class="tool-diff-host">{diffBlock && <CodeBlock block={diffBlock} />}</div>
      <Warning>{warning}</Warning>
      <Note>
        {actions.length === 0 && kind !== 'attention' && 'This cannot be answered from here right now.'}
      </Note>
      {actions.length === 0 && can(state, chatId, 'reveal') && (
        <RevealButton class="primary wide" chatId={chatId} />
      )}
      <div class="answers">
        {answers.map((action) => (
          <AnswerRow key={action.selectorPath} {...action} />
        ))}
      </div>
      <ActionBar actions={actions.filter((action) => !answers.includes(action))} />
    </div>
  );
}

/** @param {Action} props An answer to an agent's own question: one of its options, or a box for any other. */
function AnswerRow({ label, selectorPath, takesText }) {
  const { taps } = useApp();
  const [text, setText] = useSessionText(`answer ${selectorPath}`);
  async function answer() {
    const payload = { selectorPath, text };
    if (await taps.send({ subject: selectorPath, name: 'answer_question', payload, done: 'Answered' }))
      setText(null);
  }
  return (
    <div class="answer">
      {takesText && (
        <input
          aria-label={label}
          placeholder={label}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
      )}
      <ArmedButton class={takesText ? '' : 'wide'} pending={taps.isPending(selectorPath)} onClick={answer}>
        {takesText ? 'Answer' : label}
      </ArmedButton>
    </div>
  );
}

/**
 * @param {Request} request
 * @returns {{title: string, exact: string}} `exact` is what a yes agrees to.
 */
function wordsOf({ kind, description, command = '', diff }) {
  if (diff) return { title: description, exact: '' };
  if (kind === 'approval') return { title: 'Allow this?', exact: description };
  const fallback = command ? 'Run this command?' : 'The agent is waiting for you';
  return { title: description || fallback, exact: command };
}

/**
 * @param {string} command
 * @param {string} part What causes its risk.
 */
function drawCommand(command, part = '') {
  const at = part && part !== command ? command.indexOf(part) : -1;
  if (at < 0) return exactText(command);
  const [before, after] = [command.slice(0, at), command.slice(at + part.length)];
  return [exactText(before), <strong class="risky-part">{exactText(part)}</strong>, exactText(after)];
}

/** @param {string} text A diff or an output. None of it is cut or folded, since all of it is being judged. */
function drawAttached(text) {
  const lines = text.replace(/\n$/, '').split('\n');
  return lines.map((line) => <span data-sign={line[0] ?? ''}>{[...exactText(line), '\n']}</span>);
}
