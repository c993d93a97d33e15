import { el, keyedList, show } from '../common/dom.js';
import { switchRow } from '../common/switch-row.js';

/** @import {Alerting, App} from '../../types.js' */

const NIGHT = '22:00-07:00';
const USUAL_REMINDER = '10';

/**
 * When there are alerts. These settings are the computer's, and hold for every device.
 * @param {App} _
 * @param {import('../screens/alerts.js').AlertActions} actions
 * @returns {import('../common/dom.js').View<Alerting>}
 */
export function alertRules(_, { change }) {
  const quiet = switchRow('Quiet hours', (isOn) => change('quietHours', isOn ? NIGHT : ''));
  const [from, until] = [el('input', { type: 'time' }), el('input', { type: 'time' })];
  const hours = el('div', 'fields', el('label', '', 'From', from), el('label', '', 'Until', until));
  const quietNow = el(
    'p',
    'warning',
    'It is quiet now, by the computer’s clock. What still waits at the end is told then.',
  );
  hours.addEventListener(
    'change',
    () => from.value && until.value && change('quietHours', `${from.value}-${until.value}`),
  );

  const remind = switchRow('Remind me once', (isOn) => change('remindAfterMin', isOn ? USUAL_REMINDER : ''));
  const minutes = el('input', { type: 'number', inputmode: 'numeric', min: '1', max: '1440' });
  const delay = el('div', 'fields', el('label', '', 'After this many minutes', minutes));
  minutes.addEventListener('change', () => change('remindAfterMin', minutes.value));

  const rows = el('div');
  const projectList = keyedList(
    rows,
    (/** @type {Alerting['projects'][number]} */ { name }) => name,
    ({ name }) => {
      const row = switchRow(name, (isOn) => change(isOn ? 'unmute' : 'mute', name));
      return { node: row.node, update: ({ isMuted }) => row.update(!isMuted) };
    },
  );
  const projectsTitle = el('h2', 'section-title', 'Projects that alert');

  /**
   * @param {HTMLInputElement} input
   * @param {string} value
   */
  const fill = (input, value = '') => {
    if (document.activeElement !== input) input.value = value;
  };

  return {
    node: el(
      'section',
      '',
      el('h2', 'section-title', 'On every device'),
      quiet.node,
      hours,
      quietNow,
      remind.node,
      delay,
      projectsTitle,
      rows,
    ),
    update({ settings: { quietHours, remindAfterMin }, isQuietNow, projects }) {
      quiet.update(quietHours !== '');
      show(hours, quietHours !== '');
      fill(from, quietHours.split('-')[0]);
      fill(until, quietHours.split('-')[1]);
      show(quietNow, isQuietNow);
      remind.update(remindAfterMin !== '0');
      show(delay, remindAfterMin !== '0');
      fill(minutes, remindAfterMin);
      show(projectsTitle, projects.length > 0);
      projectList(projects);
    },
  };
}
