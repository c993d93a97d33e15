import { Prose } from '../cards/prose.jsx';
import { Button } from '../common/controls.jsx';
import { useApp, useGet } from '../common/hooks.js';
import { BlankSlate, Line, Note, StatusLabel, Warning } from '../common/parts.jsx';
import { Sheet } from '../common/sheet.jsx';
import { capitalised } from '../words.js';

/** @import {Fetched} from '../../state/fetched.js' */

/** @type {Record<string, import('../../types.js').Status['tone']>} */
const TONES = {
  delivered: 'busy',
  reported: 'ok',
  blocked: 'warn',
  unfinished: 'warn',
  failed: 'bad',
  stuck: 'bad',
};

/**
 * A task, or a file that no task shows.
 * @param {import('./types.js').TaskFile & {teamId: string}} props
 */
export function TaskRow({ teamId, id, path, title, state = '', verdict, reportPath, ...task }) {
  const { sheets } = useApp();
  const open = (/** @type {string} */ file) => sheets.open(<FileSheet teamId={teamId} path={file} />);
  const facts = id ? [`${task.sender} → ${task.recipient}`, task.priority, id] : [path];
  return (
    <li class="row task">
      <div class="row-body">
        <div class="row-head">
          <span class="row-title whole">{title || (id ?? path)}</span>
          <StatusLabel label={capitalised(state)} tone={TONES[state] ?? 'quiet'} />
        </div>
        <Note>{facts.filter(Boolean).join(' · ')}</Note>
        <Note>{task.detail}</Note>
        <Line class="note verdict" data-status={verdict?.split(':')[0]}>
          {verdict}
        </Line>
        <Warning>{task.problem}</Warning>
        <div class="chips">
          <Button class="small" onClick={() => open(path)}>
            Read
          </Button>
          {reportPath && (
            <Button class="small" onClick={() => open(reportPath)}>
              Report
            </Button>
          )}
        </div>
      </div>
    </li>
  );
}

/** @param {{teamId: string, path: string}} props */
function FileSheet({ teamId, path }) {
  /** @type {Fetched<{facts: string, html: string, codeBlocks: import('../../types.js').CodeBlock[]}>} */
  const file = useGet('GET /api/patrol/file', { teamId, path });
  return (
    <Sheet title={path.slice(path.indexOf('/') + 1)} isFull>
      <div class="form">
        <Note>{file.data?.facts}</Note>
        {file.data && <Prose content={file.data} />}
        <BlankSlate icon="alert" why={file.blank('The file could not be read')} />
      </div>
    </Sheet>
  );
}
