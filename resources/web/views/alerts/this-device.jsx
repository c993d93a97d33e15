import { useState } from 'preact/hooks';
import { moveToHttps } from '../../net/move.js';
import { turnPushOff, turnPushOn, whyNoPush } from '../../net/push.js';
import { Button } from '../common/controls.jsx';
import { useApp, usePending } from '../common/hooks.js';
import { ErrorLine, Line, Note } from '../common/parts.jsx';

/** @import {Reply} from '../../net/queries.js' */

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
 * @param {import('../../types.js').Alerting & {attempt: (replying: Promise<Reply>) => Promise<Reply>}} props
 */
export function ThisDevice({ secureUrl, push, attempt }) {
  const app = useApp();
  const [isPending, track] = usePending();
  const [code, setCode] = useState('');
  const obstacle = whyNoPush();
  const isOn = app.alerts.isPushed && push.endpoint !== '';
  const step = obstacle === 'insecure' && secureUrl ? 'movable' : (obstacle ?? (isOn ? 'on' : 'off'));
  const canMove = secureUrl !== '' && new URL(secureUrl).origin !== location.origin;
  const post = (/** @type {'POST /api/move' | 'POST /api/alerts/test'} */ route) =>
    attempt(app.api.call(route, {}));
  const getCode = async () => setCode((await post('POST /api/move')).data?.code ?? '');
  return (
    <section>
      <h2 class="section-title">This device</h2>
      <div class="form">
        <Note>{WORDS[step]}</Note>
        <ErrorLine>{push.problem && `The last notification did not get through: ${push.problem}`}</ErrorLine>
        <Line class="move-code">{code}</Line>
        {canMove && (
          <Button class="primary" onClick={() => moveToHttps(app)}>
            Move to HTTPS
          </Button>
        )}
        {step === 'uninstalled' && (
          <Button class="primary" onClick={getCode}>
            Get a code for the app
          </Button>
        )}
        {step === 'off' && (
          <Button class="primary" pending={isPending} onClick={() => track(attempt(turnPushOn(app)))}>
            Turn on notifications
          </Button>
        )}
        <Button onClick={() => post('POST /api/alerts/test')}>Send a test alert</Button>
        {step === 'on' && (
          <Button pending={isPending} onClick={() => track(attempt(turnPushOff(app)))}>
            Turn off notifications
          </Button>
        )}
      </div>
    </section>
  );
}
