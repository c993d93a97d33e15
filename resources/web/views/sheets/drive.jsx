import { useState } from 'preact/hooks';
import { sendOrder } from '../../net/drive.js';
import { can } from '../../state/chats.js';
import { askForSpeech, speak, verbosityOf } from '../../state/speech.js';
import { ArmedButton, Button, ChoiceRow, SwitchRow, TextBox } from '../common/controls.jsx';
import { useApp, usePending, useSessionText } from '../common/hooks.js';
import { Line, Note } from '../common/parts.jsx';
import { Sheet } from '../common/sheet.jsx';
import { capitalised } from '../words.js';
import { AgentScreenSheet } from './agent-screen.jsx';
import { MemorySheet } from './memory.jsx';

/** @import {Operator} from '../../types.js' */

/** @typedef {{give: (order: Parameters<typeof sendOrder>[1]) => Promise<boolean>, isBusy: boolean}} Orders */

const ABOUT = 'Tidies each prompt, suggests a mode, and shows you the result before it goes.';
const SPEECH = 'Read aloud on this device, while the page is open';
const VERBOSITIES = ['off', 'terse', 'normal', 'verbose'].map((value) => [value, capitalised(value)]);

/**
 * The operators, and this device's part in directing them.
 * @param {{chatId: string}} props The chat that a new operator branches from. It may be empty.
 */
export default function DriveSheet({ chatId }) {
  const app = useApp();
  const { api, connection, sheets } = app;
  const [isBusy, track] = usePending();
  const [outcome, setOutcome] = useState(/** @type {import('../../net/queries.js').Reply} */ ({ ok: true }));
  const live = connection.drive?.operators.filter(({ isLive }) => isLive) ?? [];

  /** @type {Orders['give']} */
  async function give(order) {
    const reply = await track(sendOrder(app, order));
    setOutcome(reply);
    return reply.ok;
  }

  /** @param {boolean} isOn */
  async function switchDrive(isOn) {
    const { ok, error } = await api.call('POST /api/drive', { isOn });
    setOutcome({ ok, error });
  }
  return (
    <Sheet title="Drive">
      <div class="form">
        <div class="menu">
          <SwitchRow label="Drive" isOn={connection.drive?.isOn === true} onSwitch={switchDrive} />
          <Note>{ABOUT}</Note>
        </div>
        {live.length > 0 && (
          <ul class="rows" aria-label="Operators">
            {live.map((one) => (
              <OperatorRow key={one.id} operator={one} live={live} give={give} isBusy={isBusy} />
            ))}
          </ul>
        )}
        <Line class={outcome.ok ? 'note' : 'error'} role="status">
          {outcome.data?.message ?? outcome.error}
        </Line>
        {chatId !== '' && can(connection.state, chatId, 'new_chat') && (
          <SpawnForm chatId={chatId} give={give} isBusy={isBusy} />
        )}
        {chatId !== '' && (
          <Button class="wide" onClick={() => sheets.open(<MemorySheet chatId={chatId} />)}>
            Project memory
          </Button>
        )}
        {'speechSynthesis' in window && <SpeechChoice />}
      </div>
    </Sheet>
  );
}

/** @param {Orders & {operator: Operator, live: Operator[]}} props */
function OperatorRow({ operator, live, give, isBusy }) {
  const { sheets } = useApp();
  const { id, name, chatId, project, status, role, preset, task } = operator;
  const [isDismissing, setDismissing] = useState(false);
  const isStarted = status !== 'starting';
  const others = live.filter((other) => isStarted && other.id !== id && other.project === project);
  const order = (
    /** @type {import('../../net/api.js').Routes['POST /api/operators']['action']} */ action,
    fields = {},
  ) => ({
    disabled: isBusy,
    onClick: () => give({ action, name: id, ...fields }),
  });
  return (
    <li class="row operator">
      <div class="row-body">
        <span class="row-title">{name}</span>
        <Note>{[project, status, role, preset].filter(Boolean).join(' · ')}</Note>
        <Line class="row-line">{task}</Line>
        <div class="chips" hidden={!isStarted}>
          <Button class="small" {...order('switch')}>
            Switch
          </Button>
          <Button class="small" {...order(status === 'paused' ? 'resume' : 'pause')}>
            {status === 'paused' ? 'Resume' : 'Pause'}
          </Button>
          <Button class="small" onClick={() => sheets.open(<AgentScreenSheet chatId={chatId} name={name} />)}>
            Activity
          </Button>
          <Button class="small" onClick={() => setDismissing(!isDismissing)}>
            {isDismissing ? 'Keep' : 'Dismiss'}
          </Button>
          {isDismissing && (
            <ArmedButton class="small caution" {...order('dismiss')}>
              Stop and dismiss, with its children
            </ArmedButton>
          )}
        </div>
        <div class="chips">
          {others.map((other) => (
            <ArmedButton key={other.id} class="small" {...order('merge', { target: other.id })}>
              Merge into {other.name}
            </ArmedButton>
          ))}
        </div>
      </div>
    </li>
  );
}

/** @param {Orders & {chatId: string}} props */
function SpawnForm({ chatId, give, isBusy }) {
  const [task, setTask] = useSessionText('task');
  const [preset, setPreset] = useSessionText('task.preset');
  async function spawn() {
    if (await give({ action: 'spawn', task, chatId, preset })) setTask(null);
  }
  return (
    <div class="menu">
      <TextBox rows={2} label="Task" placeholder="A task for a new operator" value={task} onText={setTask} />
      <SwitchRow
        label="Read-only"
        isOn={preset === 'readonly'}
        onSwitch={(isOn) => setPreset(isOn ? 'readonly' : null)}
      />
      <Button class="primary wide" pending={isBusy} disabled={task.trim() === ''} onClick={spawn}>
        Start an operator
      </Button>
    </div>
  );
}

function SpeechChoice() {
  const app = useApp();

  /** @param {string} verbosity */
  function choose(verbosity) {
    app.store.set('speech', verbosity);
    askForSpeech(app);
    speak();
    // A phone lets a page speak only once it has spoken from a tap.
    if (verbosity !== 'off') speak('Speech is on.');
    app.render();
  }
  return (
    <div>
      <Note>{SPEECH}</Note>
      <ChoiceRow name={SPEECH} choices={VERBOSITIES} chosen={verbosityOf(app)} onChoose={choose} />
    </div>
  );
}
