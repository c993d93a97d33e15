import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Button, SwitchRow, TextBox } from '../common/controls.jsx';
import { useApp, useGet } from '../common/hooks.js';
import { BlankSlate, ErrorLine, exactText, Note } from '../common/parts.jsx';
import { Sheet, useCloseSheet } from '../common/sheet.jsx';
import { ago } from '../words.js';

/**
 * As docs/protocol.md has them.
 * @typedef {{status: string, summary: string, output: string, at: string, isOutdated: boolean, note: string}} Verdict
 * @typedef {{command: string, isAutomatic: boolean, automaticWarning: string}} CheckCommand
 * @typedef {CheckCommand & {isRunning: boolean, canSendEvidence: boolean, verdict: Verdict | null}} Check
 */

const ABOUT =
  'It runs on your computer, in the project’s folder. It is stored with CursorRemote, where no agent edits it.';

/**
 * The project's check command, and what it last said of this chat's work.
 * @param {{chatId: string}} props
 */
export default function VerifySheet({ chatId }) {
  const { api, connection, notices } = useApp();
  /** @type {import('../../state/fetched.js').Fetched<Check>} */
  const check = useGet('GET /api/verify', { chatId }, JSON.stringify(connection.verdicts[chatId] ?? null));
  const { data } = check;
  const close = useCloseSheet();
  const [problem, setProblem] = useState('');
  const [text, setText] = useState('');
  // Only a change of the stored command replaces an edit, and a failure to read it does not.
  const stored = useRef('');
  stored.current = data?.command ?? stored.current;
  useLayoutEffect(() => setText(stored.current), [stored.current]);
  const command = text.trim();

  /** @param {Promise<import('../../net/queries.js').Reply>} replying */
  async function attempt(replying) {
    const { ok, error = '' } = await replying;
    setProblem(error);
    check.load();
    return ok;
  }

  const store = (/** @type {string} */ words, isAutomatic = data?.isAutomatic) =>
    attempt(api.call('POST /api/verify/command', { chatId, command: words, isAutomatic }));

  async function verify() {
    // Only an edit is stored, so that another device's change is not undone.
    if (command === data?.command || (await store(command)))
      await attempt(api.call('POST /api/verify', { chatId, command }));
  }

  async function sendEvidence() {
    if (!(await attempt(api.call('POST /api/verify/evidence', { chatId })))) return;
    close();
    notices.confirm('The evidence is on its way');
  }
  return (
    <Sheet title="Verify">
      {data && (
        <div class="form">
          <Note>{ABOUT}</Note>
          <TextBox
            rows={2}
            label="Check command"
            placeholder="npm test"
            autoCapitalize="off"
            autoCorrect="off"
            spellcheck={false}
            value={text}
            onText={setText}
          />
          <ErrorLine>{problem}</ErrorLine>
          <Button class="primary wide" pending={data.isRunning} disabled={!command} onClick={verify}>
            {data.isRunning ? 'Verifying…' : 'Verify now'}
          </Button>
          {data.isRunning && (
            <Button class="wide" onClick={() => attempt(api.call('POST /api/verify/cancel', { chatId }))}>
              Cancel the check
            </Button>
          )}
          {data.verdict && !data.isRunning && (
            <VerdictView {...data.verdict} canSend={data.canSendEvidence} onSend={sendEvidence} />
          )}
          <div class="menu">
            <SwitchRow
              label="Verify whenever an agent finishes"
              isOn={data.isAutomatic}
              disabled={!command && !data.isAutomatic}
              onSwitch={(isAutomatic) => store(text, isAutomatic)}
            />
            <Note>{data.automaticWarning}</Note>
          </div>
        </div>
      )}
      <BlankSlate icon="alert" why={check.blank('Nothing can be verified here')} />
    </Sheet>
  );
}

/** @param {Verdict & {canSend: boolean, onSend: () => void}} props */
const VerdictView = ({ status, summary, output, at, isOutdated, note, canSend, onSend }) => (
  <div class="form">
    <p class="card-title verdict" role="status" data-status={isOutdated ? 'OLD' : status}>
      {summary}
    </p>
    <Note>{`Checked ${ago(at)}. ${note}`.trim()}</Note>
    {output !== '' && <pre class="command">{exactText(output)}</pre>}
    {canSend && (
      <Button class="wide" onClick={onSend}>
        Send to the agent
      </Button>
    )}
  </div>
);
