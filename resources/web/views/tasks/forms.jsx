import { useState } from 'preact/hooks';
import { LONG_TIMEOUT_MS } from '../../net/api.js';
import { ArmedButton, Button, ChoiceRow, TextBox } from '../common/controls.jsx';
import { useApp, usePending, useSessionText } from '../common/hooks.js';
import { ErrorLine, Note } from '../common/parts.jsx';
import { Sheet, useCloseSheet } from '../common/sheet.jsx';

/** @import {Preset, Team} from './types.js' */

const CREATING =
  'Its folders and role files are written into the project, and each role gets a chat with a first prompt. No file is replaced.';
const PRIORITIES = [['P0'], ['P1'], ['P2']];

/** @param {{team: Team}} props */
export function TaskForm({ team }) {
  const { api, notices } = useApp();
  const close = useCloseSheet();
  const [text, setText] = useSessionText('newTask');
  const [chosenRole, setRecipient] = useSessionText('newTask.recipient');
  const [priority, setPriority] = useSessionText('newTask.priority', 'P1');
  const recipient = team.roles?.some(({ role }) => role === chosenRole) ? chosenRole : (team.leader ?? '');
  const [problem, setProblem] = useState('');
  const [isPending, track] = usePending();

  async function add() {
    const task = { teamId: team.id, recipient, priority, text };
    const { ok, error = '' } = await track(api.callOnce('POST /api/patrol/task', task));
    setProblem(error);
    if (!ok) return;
    for (const reset of [setText, setRecipient, setPriority]) reset(null);
    notices.confirm('Task added');
    close();
  }
  return (
    <Sheet title="New task">
      <div class="form">
        <TextBox rows={5} label="Task" placeholder="What is to be done?" value={text} onText={setText} />
        <ChoiceRow
          name="Recipient"
          choices={team.roles?.map(({ role }) => [role]) ?? []}
          chosen={recipient}
          onChoose={setRecipient}
        />
        <ChoiceRow name="Priority" choices={PRIORITIES} chosen={priority} onChoose={setPriority} />
        <ErrorLine>{problem}</ErrorLine>
        <Button class="primary wide" pending={isPending} disabled={text.trim() === ''} onClick={add}>
          Add the task
        </Button>
      </div>
    </Sheet>
  );
}

/** @param {{team: Team, presets: Preset[]}} props */
export function TeamForm({ team, presets }) {
  const { api } = useApp();
  const [preset, setPreset] = useSessionText('newTeam.preset', presets[0].id);
  const [reply, setReply] = useState(/** @type {import('../../net/queries.js').Reply} */ ({ ok: false }));
  const [isPending, track] = usePending();
  const create = () =>
    track(api.call('POST /api/patrol/team', { teamId: team.id, preset }, LONG_TIMEOUT_MS).then(setReply));
  return (
    <Sheet title={`A team for ${team.project}`}>
      <div class="form">
        <ChoiceRow
          name="Kind of team"
          choices={presets.map(({ id, name }) => [id, name])}
          chosen={preset}
          onChoose={setPreset}
        />
        <p>{presets.find(({ id }) => id === preset)?.roles.join(' · ')}</p>
        <Note>{CREATING}</Note>
        <p class="note lines" role="status">
          {reply.data?.message ?? reply.error}
        </p>
        {!reply.ok && (
          <ArmedButton class="primary wide" pending={isPending} onClick={create}>
            Create it
          </ArmedButton>
        )}
      </div>
    </Sheet>
  );
}
