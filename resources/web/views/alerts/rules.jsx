import { useLayoutEffect, useRef } from 'preact/hooks';
import { SwitchRow } from '../common/controls.jsx';
import { useApp } from '../common/hooks.js';
import { Warning } from '../common/parts.jsx';

/**
 * @typedef {import('../../net/api.js').Routes['POST /api/alerts/settings']['name']} Setting
 * @typedef {import('../../types.js').Alerting & {change: (name: Setting, value: string) => void}} SettingsProps
 */

const NIGHT = '22:00-07:00';
const USUAL_REMINDER = '10';
const QUIET_NOW = 'It is quiet now, by the computer’s clock. What still waits at the end is told then.';

/**
 * When there are alerts. These settings are the computer's, and hold for every device.
 * @param {SettingsProps} props
 */
export function AlertRules({ settings: { quietHours, remindAfterMin }, isQuietNow, projects, change }) {
  const { store } = useApp();
  const [from, until = ''] = quietHours.split('-');

  /**
   * Switching a setting off empties it, so this phone keeps its value for when it is switched on again.
   * @param {Setting} name
   * @param {string} value
   * @param {string} usual
   */
  const switcher = (name, value, usual) => (/** @type {boolean} */ isOn) => {
    if (!isOn) store.set(`last.${name}`, value);
    change(name, isOn ? store.get(`last.${name}`, usual) : '');
  };

  /** @param {{currentTarget: HTMLElement}} event */
  function changeHours({ currentTarget }) {
    const times = [...currentTarget.querySelectorAll('input')].map(({ value }) => value);
    if (times.every(Boolean)) change('quietHours', times.join('-'));
  }
  return (
    <section>
      <h2 class="section-title">On every device</h2>
      <SwitchRow
        label="Quiet hours"
        isOn={quietHours !== ''}
        onSwitch={switcher('quietHours', quietHours, NIGHT)}
      />
      <div class="fields" hidden={quietHours === ''} onChange={changeHours}>
        <Field label="From" type="time" stored={from} />
        <Field label="Until" type="time" stored={until} />
      </div>
      <Warning>{isQuietNow && QUIET_NOW}</Warning>
      <SwitchRow
        label="Remind me once"
        isOn={remindAfterMin !== '0'}
        onSwitch={switcher('remindAfterMin', remindAfterMin, USUAL_REMINDER)}
      />
      <div class="fields" hidden={remindAfterMin === '0'}>
        <Field
          label="After this many minutes"
          type="number"
          inputMode="numeric"
          min="1"
          max="1440"
          stored={remindAfterMin}
          onChange={(event) => change('remindAfterMin', event.currentTarget.value)}
        />
      </div>
      {projects.length > 0 && <h2 class="section-title">Projects that alert</h2>}
      <div>
        {projects.map(({ name, isMuted }) => (
          <SwitchRow
            key={name}
            label={name}
            isOn={!isMuted}
            onSwitch={(isOn) => change(isOn ? 'unmute' : 'mute', name)}
          />
        ))}
      </div>
    </section>
  );
}

/**
 * Shows what is stored, except while it is being edited.
 * @param {import('preact').ComponentProps<'input'> & {label: string, stored: string}} props
 */
function Field({ label, stored, ...rest }) {
  const ref = useRef(/** @type {HTMLInputElement | null} */ (null));
  useLayoutEffect(() => {
    if (ref.current && document.activeElement !== ref.current) ref.current.value = stored;
  });
  return (
    <label>
      {label}
      <input ref={ref} {...rest} />
    </label>
  );
}
