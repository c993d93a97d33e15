import { useState } from 'preact/hooks';
import { hrefs } from '../../state/router.js';
import { Button, ChoiceRow } from '../common/controls.jsx';
import { useApp, useGet, useSessionText } from '../common/hooks.js';
import { BlankSlate, ErrorLine, Note, StatusLabel } from '../common/parts.jsx';
import { Sheet } from '../common/sheet.jsx';
import { ago } from '../words.js';

/** @import {Fetched} from '../../state/fetched.js' */

/** @typedef {{id: string, title: string, status: string, updatedAt: string}} Run */

const ABOUT =
  'It answers questions and makes changes, with or without Cursor. By default you approve each edit and command.';
const NO_PROJECT = {
  title: 'No project yet',
  detail: 'Open one in Cursor once, or run cursor-remote-cli index in its folder.',
};

/** @type {Record<string, import('../../types.js').Status['tone']>} */
const TONES = {
  PASS: 'ok',
  FAIL: 'bad',
  ERROR: 'bad',
  BLOCKED: 'warn',
  INTERRUPTED: 'warn',
  RUNNING: 'busy',
};

/** The built-in agent's runs in one project, and the way to a new one. */
export default function RunsSheet() {
  /** @type {Fetched<{projects: {folder: string, name: string}[]}>} */
  const agent = useGet('GET /api/agent', {});
  const [chosen, setChosen] = useSessionText('project');
  const projects = agent.data?.projects ?? [];
  const project = projects.find(({ folder }) => folder === chosen) ?? projects[0];
  return (
    <Sheet title="Built-in agent">
      {project ? (
        <div class="form">
          <Note>{ABOUT}</Note>
          <ChoiceRow
            name="Project"
            choices={projects.map(({ folder, name }) => [folder, name])}
            chosen={project.folder}
            onChoose={setChosen}
          />
          <Runs key={project.folder} folder={project.folder} />
        </div>
      ) : (
        <BlankSlate icon="jobs" why={agent.blank('The projects could not be listed') ?? NO_PROJECT} />
      )}
    </Sheet>
  );
}

/** @param {{folder: string}} props */
function Runs({ folder }) {
  const { api, router } = useApp();
  /** @type {Fetched<{runs: Run[]}>} */
  const runs = useGet('GET /api/agent/runs', { folder });
  const [problem, setProblem] = useState('');

  async function open(runId = '') {
    const { ok, data, error = '' } = await api.callOnce('POST /api/agent/open', { folder, runId });
    setProblem(error);
    if (ok) router.go(hrefs.chat(data.chatId));
  }
  return (
    <>
      <Note>{runs.failure?.error ?? folder}</Note>
      <ErrorLine>{problem}</ErrorLine>
      <Button class="primary wide" onClick={() => open()}>
        New run
      </Button>
      <div class="menu" role="group" aria-label="Runs">
        {runs.data?.runs.map(({ id, title, status, updatedAt }) => (
          <Button key={id} class="menu-row" onClick={() => open(id)}>
            <span>
              {title}
              <span class="note run-age">{ago(updatedAt)}</span>
            </span>
            <StatusLabel label={status} tone={TONES[status] ?? 'quiet'} />
          </Button>
        ))}
      </div>
    </>
  );
}
