import { useLayoutEffect, useRef } from 'preact/hooks';
import { NtfySection } from '../alerts/ntfy.jsx';
import { AlertRules } from '../alerts/rules.jsx';
import { ThisDevice } from '../alerts/this-device.jsx';
import { useApp, useGet } from '../common/hooks.js';
import { BlankSlate } from '../common/parts.jsx';
import { Screen } from '../frame.jsx';

/** @import {Reply} from '../../net/queries.js' */

/** A push is tried some seconds after its alert, and may fail later still. */
const RELOAD_AFTER_MS = [2500, 8000];

/** How alerts reach this device, and when there are none. */
export default function AlertsScreen() {
  const { api, connection, notices } = useApp();
  /** @type {import('../../state/fetched.js').Fetched<import('../../types.js').Alerting>} */
  const alerting = useGet('GET /api/alerts', {}, `${connection.link === 'online'} ${connection.listChanges}`);
  const { data, load } = alerting;
  const isOpen = useRef(true);
  useLayoutEffect(() => () => (isOpen.current = false), []);

  /** @param {Promise<Reply>} replying Shows its failure, and then asks how things stand. */
  async function attempt(replying) {
    notices.clearFailure();
    const reply = await replying;
    if (!reply.ok) notices.fail(reply.error);
    await load();
    for (const delay of RELOAD_AFTER_MS) setTimeout(() => isOpen.current && load(), delay);
    return reply;
  }

  const change = (/** @type {import('../alerts/rules.jsx').Setting} */ name, /** @type {string} */ value) =>
    attempt(api.call('POST /api/alerts/settings', { name, value }));
  return (
    <Screen title="Alerts">
      {data && (
        <div class="settings">
          <ThisDevice {...data} attempt={attempt} />
          <NtfySection {...data} change={change} />
          <AlertRules {...data} change={change} />
        </div>
      )}
      <BlankSlate icon="bell" why={alerting.blank('The settings could not be read')} />
    </Screen>
  );
}
