import { alertRules } from '../alerts/rules.js';
import { ntfySection } from '../alerts/ntfy.js';
import { thisDevice } from '../alerts/this-device.js';
import { screenFrame, sectionTabs, topBar } from '../frame.js';
import { el, show } from '../common/dom.js';
import { Fetched, onEachChange } from '../../state/fetched.js';
import { blankSlate } from '../common/parts.js';

/** @import {Reply} from '../../net/queries.js' */
/** @import {Alerting, App} from '../../types.js' */

/**
 * What the sections of this screen act through.
 * @typedef {object} AlertActions
 * @property {(replying: Promise<Reply>) => Promise<Reply>} attempt Shows a failure, and then asks how things stand.
 * @property {(name: string, value: string) => Promise<Reply>} change One of the computer's settings.
 */

/** A push is tried this long after its alert, and may fail some time later. */
const LOOK_AGAIN_MS = [2500, 8000];

/**
 * How alerts reach this device, and when there are none.
 * @param {App} app
 */
export function alertsScreen(app) {
  const { connection, notices, api, render } = app;
  /** @type {Fetched<Alerting>} */
  const alerting = new Fetched(() => api.call('GET', '/api/alerts'), render);
  const reloadOn = onEachChange(alerting.load);

  /** @type {AlertActions} */
  const actions = {
    async attempt(replying) {
      notices.clearFailure();
      const reply = await replying;
      if (!reply.ok) notices.fail(reply.error ?? 'That did not work.');
      await alerting.load();
      for (const delay of LOOK_AGAIN_MS) setTimeout(() => frame.node.isConnected && alerting.load(), delay);
      return reply;
    },
    change: (name, value) => actions.attempt(api.call('POST', '/api/alerts/settings', { name, value })),
  };

  const top = topBar(app);
  const sections = [thisDevice, ntfySection, alertRules].map((section) => section(app, actions));
  const body = el('div', 'settings', ...sections.map(({ node }) => node));
  const blank = blankSlate('bell', alerting.load);
  const tabs = sectionTabs(app, 'alerts');
  const frame = screenFrame(app, { bar: [top.node], content: [body, blank.node], footer: tabs.node });

  return {
    node: frame.node,
    update() {
      const { data } = alerting;
      reloadOn(String(connection.link === 'online'));
      top.update({ title: 'Alerts' });
      show(body, data !== undefined);
      if (data) for (const section of sections) section.update(data);
      blank.update(alerting.blank('The settings could not be read'));
      tabs.update();
      frame.update();
    },
  };
}
