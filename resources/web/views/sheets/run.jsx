import { CodeBlock } from '../cards/code-block.jsx';
import { Prose } from '../cards/prose.jsx';
import { MenuRow } from '../common/controls.jsx';
import { CopyButton } from '../common/copy-button.jsx';
import { useApp, useGet } from '../common/hooks.js';
import { BlankSlate, Note } from '../common/parts.jsx';
import { Sheet } from '../common/sheet.jsx';

/** @import {Fetched} from '../../state/fetched.js' */
/** @import {CodeBlock as Block} from '../../types.js' */

/** @typedef {{id: string, status: string, html: string, codeBlocks: Block[], diff: Block | null, artifacts: string[]}} Report */

/**
 * What a run of the built-in agent has left: its latest verdict, plan and diff, and its artifacts.
 * @param {{chatId: string}} props
 */
export function RunSheet({ chatId }) {
  const { sheets } = useApp();
  /** @type {Fetched<Report>} */
  const report = useGet('GET /api/agent/run', { chatId });
  const { data } = report;
  const artifacts = (data?.artifacts ?? []).map((name) => (
    <MenuRow label={name} onClick={() => sheets.open(<ArtifactSheet chatId={chatId} name={name} />)} />
  ));
  return (
    <Sheet title="This run" isFull>
      <div class="form">
        <Note>{data && `${data.status} · run ${data.id}`}</Note>
        {data && <Prose content={data} />}
        {data?.diff && (
          <section>
            <h3 class="section-title">Diff</h3>
            <CodeBlock block={data.diff} />
          </section>
        )}
        {artifacts.length > 0 && (
          <section>
            <h3 class="section-title">Artifacts</h3>
            <div class="menu">{artifacts}</div>
          </section>
        )}
        <BlankSlate icon="alert" why={report.blank('The run could not be read')} />
      </div>
    </Sheet>
  );
}

/** @param {{chatId: string, name: string}} props */
function ArtifactSheet({ chatId, name }) {
  /** @type {Fetched<{text: string}>} */
  const file = useGet('GET /api/agent/artifact', { chatId, name });
  const text = file.data?.text ?? '';
  return (
    <Sheet title={name} isFull tools={<CopyButton text={() => text} />}>
      {text !== '' && <pre class="command">{text}</pre>}
      <BlankSlate icon="alert" why={file.blank('The artifact could not be read')} />
    </Sheet>
  );
}
