import { Button, RadioRow, SwitchRow } from '../common/controls.jsx';
import { useApp, useGet } from '../common/hooks.js';
import { BlankSlate, exactText, Note } from '../common/parts.jsx';
import { Sheet } from '../common/sheet.jsx';

/** @typedef {{preset: string, canAutoApprove: boolean, autoApprove: boolean, rules: string[]}} Guard */

const PRESETS = [
  ['readonly', 'Read-only: block writes'],
  ['standard', 'Standard'],
  ['full', 'Full: do not log network use'],
];
const REACH =
  'A preset binds Cursor only where it asks you, or calls our hook. This is a guard rail, not a sandbox.';
const OFFER = 'Requests get “Allow from now on”. The agent can change what a script such as npm test runs.';
const NO_FOLDER =
  'This project’s folder is not known, or is on another computer, so it has no auto-approval.';

/**
 * A chat's preset, and its project's auto-approval.
 * @param {{chatId: string}} props
 */
export function GuardSheet({ chatId }) {
  const { api, notices } = useApp();
  /** @type {import('../../state/fetched.js').Fetched<Guard>} */
  const guard = useGet('GET /api/guard', { chatId });
  const { data } = guard;

  /** @param {import('../../net/api.js').Routes['POST /api/guard']} changes */
  async function change(changes) {
    const { ok, error } = await api.call('POST /api/guard', { chatId, ...changes });
    if (!ok) notices.fail(error);
    guard.load();
  }

  const rules = data?.rules.map((rule) => (
    <li key={rule} class="row">
      <p class="row-body event-detail">{exactText(rule)}</p>
      <Button class="small" onClick={() => change({ removeRule: rule })}>
        Remove
      </Button>
    </li>
  ));
  return (
    <Sheet title="Guard">
      {data && (
        <div class="menu">
          <div role="radiogroup" aria-label="Preset of this chat">
            {PRESETS.map(([preset, label]) => (
              <RadioRow label={label} isOn={preset === data.preset} onClick={() => change({ preset })} />
            ))}
          </div>
          <Note>{REACH}</Note>
          <div class="toggles">
            {data.canAutoApprove && (
              <SwitchRow
                label="Auto-approval in this project"
                isOn={data.autoApprove}
                onSwitch={(autoApprove) => change({ autoApprove })}
              />
            )}
            <Note>{data.canAutoApprove ? OFFER : NO_FOLDER}</Note>
            <ul class="rows" aria-label="Allowed commands">
              {rules}
            </ul>
          </div>
        </div>
      )}
      <BlankSlate icon="shield" why={guard.blank('The guard could not be read')} />
    </Sheet>
  );
}
