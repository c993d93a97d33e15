import { useState } from 'preact/hooks';
import { Button, ChoiceRow, SwitchRow } from '../common/controls.jsx';
import { useApp, useGet, useSessionText } from '../common/hooks.js';
import { BlankSlate, Note, Warning } from '../common/parts.jsx';
import { Screen } from '../frame.jsx';
import { TaskForm, TeamForm } from '../tasks/forms.jsx';
import { PatrolReport } from '../tasks/report.jsx';
import { TaskRow } from '../tasks/task-row.jsx';

/** @import {Preset, TaskFile, Team} from '../tasks/types.js' */

const ABOUT =
  'Chats titled 01-PM, 02-DEV and so on hand each other work through files. Patrol wakes the one that a file is for.';
const DEGRADED =
  'Degraded: patrol goes by OCR, which is slower and works only while nobody uses the computer.';
const NO_PROJECT = {
  title: 'No project to patrol',
  detail: 'Patrol needs a project in Cursor with a folder on the computer or in WSL.',
};

/** One team at a time: its patrol, its tasks, and how that is going. */
export default function TasksScreen() {
  const { api, connection, notices, sheets } = useApp();
  const { link, patrolChanges, state } = connection;
  const places = new Set([
    ...state.windows.map(({ id }) => id),
    ...state.chats.map(({ project }) => project),
  ]);
  /** @type {import('../../state/fetched.js').Fetched<{teams: Team[], presets: Preset[]}>} */
  const patrol = useGet('GET /api/patrol', {}, [link === 'online', patrolChanges, ...places].join());
  const { teams = [], presets = [] } = patrol.data ?? {};
  const [chosenId, setChosenId] = useSessionText('team');
  const [showsArchive, setShowsArchive] = useState(false);
  const team = teams.find(({ id }) => id === chosenId) ?? teams[0];
  if (!team)
    return (
      <Screen title="Tasks">
        <BlankSlate icon="jobs" why={patrol.blank('The tasks could not be listed') ?? NO_PROJECT} />
      </Screen>
    );

  /** @param {boolean} enabled */
  async function switchPatrol(enabled) {
    const { ok, error } = await api.call('POST /api/patrol', { teamId: team.id, enabled });
    if (!ok) notices.fail(error);
    patrol.load();
  }

  const { roles = [], tasks = [], otherFiles = [], archive = [] } = team;
  const files = [...tasks, ...otherFiles];
  const canCreate = team.windowId !== '' && roles.every(({ chatId }) => !chatId);
  return (
    <Screen title={`Tasks in ${team.project}`}>
      <div class="form tasks">
        {teams.length > 1 && (
          <ChoiceRow
            name="Project"
            choices={teams.map(({ id, project }) => [id, project])}
            chosen={team.id}
            onChoose={setChosenId}
          />
        )}
        <div class="menu">
          <SwitchRow label="Patrol" isOn={team.isOn} onSwitch={switchPatrol} />
          <Note>{roles.map(({ title }) => title).join(' · ') || ABOUT}</Note>
        </div>
        <Warning>{team.isDegraded && DEGRADED}</Warning>
        {canCreate && (
          <Button class="wide" onClick={() => sheets.open(<TeamForm team={team} presets={presets} />)}>
            Create a team
          </Button>
        )}
        {roles.length > 0 && (
          <Button class="primary wide" onClick={() => sheets.open(<TaskForm team={team} />)}>
            New task
          </Button>
        )}
        <FileList label="Tasks" teamId={team.id} files={files} />
        {archive.length > 0 && (
          <Button class="wide" aria-expanded={showsArchive} onClick={() => setShowsArchive(!showsArchive)}>
            Archive
          </Button>
        )}
        {showsArchive && <FileList label="Archived" teamId={team.id} files={archive} />}
        {team.isOn && <PatrolReport key={team.id} {...team} />}
      </div>
    </Screen>
  );
}

/** @param {{label: string, teamId: string, files: TaskFile[]}} props */
function FileList({ label, teamId, files }) {
  if (files.length === 0) return null;
  return (
    <ul class="rows" aria-label={label}>
      {files.map((file) => (
        <TaskRow key={file.path} teamId={teamId} {...file} />
      ))}
    </ul>
  );
}
