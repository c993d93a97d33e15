import { ago } from '../words.js';
import { screenFrame, sectionTabs, topBar } from '../frame.js';
import { armedButton } from '../common/arming.js';
import { button, el, keyedList, setText } from '../common/dom.js';
import { Fetched, onEachChange } from '../../state/fetched.js';
import { icon } from '../common/icons.js';
import { blankSlate } from '../common/parts.js';

/** @import {App, Device} from '../../types.js' */

/**
 * Who is paired.
 * @param {App} app
 */
export function devicesScreen(app) {
  const { api, connection, notices, pairing, render } = app;
  /** @type {Fetched<Device[]>} */
  const devices = new Fetched(() => api.call('GET', '/api/devices'), render);
  const reloadOn = onEachChange(devices.load);

  /** @param {Device} device */
  function deviceRow(device) {
    const isThis = device.id === pairing.deviceId;
    const seen = el('p', 'note');
    const revoke = button(
      'small',
      () => confirmRevoking(app, device, devices.load),
      isThis ? 'Unpair' : 'Revoke',
    );
    const body = el('div', 'row-body', el('p', 'row-title whole', device.name), seen);
    return {
      node: el('li', 'row device', el('span', 'event-icon', icon('device')), body, revoke),
      update: (/** @type {Device} */ { lastSeen }) =>
        setText(seen, isThis ? 'This device' : `Last seen ${ago(lastSeen)}`),
    };
  }

  const top = topBar(app);
  const rows = el('ul', 'rows');
  const list = keyedList(rows, ({ id }) => id, deviceRow);
  const blank = blankSlate('device', devices.load);
  const tabs = sectionTabs(app, 'devices');
  const content = [
    el('h2', 'section-title', 'Paired with your computer'),
    rows,
    blank.node,
    el(
      'p',
      'note',
      'Each can run commands as you. To add one, choose “Pair a phone” in CursorRemote’s menu on the computer.',
    ),
  ];
  const frame = screenFrame(app, { bar: [top.node], content, footer: tabs.node });

  return {
    node: frame.node,
    update() {
      // A new pairing comes with a notice.
      reloadOn([connection.link === 'online', ...notices.list.map(({ id }) => id)].join());
      top.update({ title: 'Devices' });
      list(devices.data ?? []);
      blank.update(devices.blank('The devices could not be listed'));
      tabs.update();
      frame.update();
    },
  };
}

/**
 * @param {App} app
 * @param {Device} device
 * @param {() => void} onDone
 */
function confirmRevoking({ api, notices, pairing, render, sheets }, { id, name }, onDone) {
  const isThis = id === pairing.deviceId;
  let isPending = false;

  async function revoke() {
    isPending = true;
    render();
    const { ok, error } = await api.call('DELETE', `/api/devices/${encodeURIComponent(id)}`);
    if (ok) notices.confirm(isThis ? 'Unpaired' : 'Revoked');
    else notices.fail(error ?? 'The device could not be revoked.');
    sheets.close(content);
    onDone();
  }

  const confirm = armedButton('reject', revoke, isThis ? 'Unpair' : 'Revoke');
  const warning = `“${name}” is cut off at once, and its waiting prompts are not sent. It needs a new code to pair again.`;
  const cancel = button('', () => sheets.close(), 'Cancel');
  const content = {
    node: el('div', 'form', el('p', 'lead', warning), el('div', 'buttons', cancel, confirm.node)),
    update: () => confirm.update({ isPending }),
  };
  sheets.open(isThis ? 'Unpair this device?' : 'Revoke this device?', content);
}
