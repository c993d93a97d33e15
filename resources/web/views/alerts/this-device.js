import { moveToHttps } from '../../net/move.js';
import { whyNoPush, turnPushOff, turnPushOn } from '../../net/push.js';
import { button, el, setText, show, showPending, showText } from '../common/dom.js';

/** @import {Alerting, App} from '../../types.js' */

const MEANWHILE = 'While this page is open, its title counts what waits, and a phone that can will vibrate.';
const WORDS = {
  on: 'Notifications are on, also while this device is locked.',
  off: 'Be told when an agent needs you, finishes or fails, also while this device is locked.',
  movable: `Plain HTTP is not encrypted and allows no notifications, but your computer also has HTTPS. ${MEANWHILE}`,
  insecure: `Plain HTTP is not encrypted and allows no notifications. Set up HTTPS in CursorRemote’s settings on the computer, or use ntfy. ${MEANWHILE}`,
  uninstalled:
    'Only a Home Screen app can notify you here. Tap Share, then Add to Home Screen. The app will ask for a code, with which this pairing moves into it.',
  denied: `Notifications are blocked in this browser’s settings for the site. ${MEANWHILE}`,
  unsupported: `This browser has no notifications for web pages. ${MEANWHILE}`,
};

/**
 * The next step towards notifications on this device.
 * @param {App} app
 * @param {import('../screens/alerts.js').AlertActions} actions
 * @returns {import('../common/dom.js').View<Alerting>}
 */
export function thisDevice(app, { attempt }) {
  const { alerts, api, render } = app;
  let isPending = false;

  /** @param {typeof turnPushOn} turn */
  async function turnPush(turn) {
    isPending = true;
    render();
    await attempt(turn(app));
    isPending = false;
    render();
  }

  async function showCode() {
    const { ok, data } = await attempt(api.call('POST', '/api/move'));
    showText(code, ok ? data.code : '');
  }

  const words = el('p', 'note');
  const problem = el('p', { class: 'error', role: 'alert' });
  const code = el('p', { class: 'move-code', hidden: '' });
  const move = button('primary', () => moveToHttps(app), 'Move to HTTPS');
  const getCode = button('primary', showCode, 'Get a code for the app');
  const turnOn = button('primary', () => turnPush(turnPushOn), 'Turn on notifications');
  const turnOff = button('', () => turnPush(turnPushOff), 'Turn off notifications');
  const test = button('', () => attempt(api.call('POST', '/api/alerts/test')), 'Send a test alert');

  return {
    node: el(
      'section',
      '',
      el('h2', 'section-title', 'This device'),
      el('div', 'form', words, problem, code, move, getCode, turnOn, test, turnOff),
    ),
    update({ secureUrl, push }) {
      const obstacle = whyNoPush();
      const isOn = alerts.isPushed && push.endpoint !== '';
      const step = obstacle === 'insecure' && secureUrl ? 'movable' : (obstacle ?? (isOn ? 'on' : 'off'));
      setText(words, WORDS[step]);
      showText(problem, push.problem && `The last notification did not get through: ${push.problem}`);
      show(move, secureUrl !== '' && new URL(secureUrl).origin !== location.origin);
      show(getCode, step === 'uninstalled');
      show(turnOn, step === 'off');
      show(turnOff, step === 'on');
      for (const node of [turnOn, turnOff]) showPending(node, isPending);
    },
  };
}
