import { useState } from 'preact/hooks';
import { ArmedButton, Button } from '../common/controls.jsx';
import { useApp, useGet, usePending } from '../common/hooks.js';
import { Icon } from '../common/icon.jsx';
import { BlankSlate, ErrorLine } from '../common/parts.jsx';
import { Sheet, useCloseSheet } from '../common/sheet.jsx';
import { Screen } from '../frame.jsx';
import { ago } from '../words.js';

/** @import {Device} from '../../types.js' */

export default function DevicesScreen() {
  const { connection, pairing, sheets } = useApp();
  const signs = [connection.link === 'online', connection.listChanges];
  /** @type {import('../../state/fetched.js').Fetched<Device[]>} */
  const devices = useGet('GET /api/devices', {}, signs.join());
  const rows = devices.data?.map((device) => {
    const isThis = device.id === pairing.deviceId;
    const ask = () => sheets.open(<RevokeSheet {...device} isThis={isThis} onDone={devices.load} />);
    return (
      <li key={device.id} class="row device">
        <span class="event-icon">
          <Icon name="device" />
        </span>
        <div class="row-body">
          <p class="row-title whole">{device.name}</p>
          <p class="note">{isThis ? 'This device' : `Last seen ${ago(device.lastSeen)}`}</p>
        </div>
        <Button class="small" onClick={() => sheets.open(<RenameSheet {...device} />)}>
          Rename
        </Button>
        <Button class="small" onClick={ask}>
          {isThis ? 'Unpair' : 'Revoke'}
        </Button>
      </li>
    );
  });
  return (
    <Screen title="Devices">
      <h2 class="section-title">Paired with your computer</h2>
      <ul class="rows">{rows}</ul>
      <BlankSlate icon="device" why={devices.blank('The devices could not be listed')} />
      <p class="note">
        Each can run commands as you. To add one, choose “Pair a phone” in CursorRemote’s menu on the
        computer.
      </p>
    </Screen>
  );
}

/** @param {Device} props */
function RenameSheet({ id, name }) {
  const { api } = useApp();
  const close = useCloseSheet();
  const [isPending, track] = usePending();
  const [typed, setTyped] = useState(name);
  const [problem, setProblem] = useState('');

  /** @param {Event} event */
  async function rename(event) {
    event.preventDefault();
    const { ok, error } = await track(api.call('POST /api/device/name', { id, name: typed }));
    if (ok) close();
    else setProblem(error ?? 'The device could not be renamed.');
  }
  return (
    <Sheet title="Rename this device">
      <form class="form" onSubmit={rename}>
        <label for="device-name">Name</label>
        <input
          id="device-name"
          required
          maxLength={60}
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        <ErrorLine>{problem}</ErrorLine>
        <Button type="submit" class="primary" pending={isPending}>
          Save
        </Button>
      </form>
    </Sheet>
  );
}

/** @param {Device & {isThis: boolean, onDone: () => void}} props */
function RevokeSheet({ id, name, isThis, onDone }) {
  const { api, notices } = useApp();
  const close = useCloseSheet();
  const [isPending, track] = usePending();
  const verb = isThis ? 'Unpair' : 'Revoke';

  async function revoke() {
    const { ok, error } = await track(api.call('DELETE /api/devices/ID', { id }));
    if (ok) notices.confirm(isThis ? 'Unpaired' : 'Revoked');
    else notices.fail(error ?? 'The device could not be revoked.');
    close();
    onDone();
  }
  return (
    <Sheet title={`${verb} this device?`}>
      <div class="form">
        <p class="lead">
          “{name}” is cut off at once, and its waiting prompts are not sent. It needs a new code to pair
          again.
        </p>
        <div class="buttons">
          <Button onClick={close}>Cancel</Button>
          <ArmedButton class="reject" pending={isPending} onClick={revoke}>
            {verb}
          </ArmedButton>
        </div>
      </div>
    </Sheet>
  );
}
