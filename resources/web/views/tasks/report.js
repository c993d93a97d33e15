import { LONG_TIMEOUT_MS } from '../../net/api.js';
import { clock } from '../words.js';
import { button, el, redrawn, show, showPending, showText } from '../common/dom.js';

/** @import {Team} from './types.js' */

/**
 * The preflight checks, the switch test, the counters and the trace.
 * @param {import('../../types.js').App} app
 * @returns {import('../common/dom.js').View<Team>}
 */
export function patrolReport(app) {
  let teamId = '';
  let isTesting = false;
  const outcome = el('p', { class: 'note lines', role: 'status' });

  async function testSwitches() {
    isTesting = true;
    app.render();
    const { data, error } = await app.api.call('POST', '/api/patrol/test', { teamId }, LONG_TIMEOUT_MS);
    isTesting = false;
    showText(outcome, data?.message ?? error);
    app.render();
  }

  const checks = redrawn(el('div', 'checks'), (/** @type {Team} */ team) =>
    (team.checks ?? []).map(({ state, reason, fix }) =>
      state === 'works' ? el('p', 'note', `✓ ${reason}`) : el('p', 'warning', `${reason} ${fix}`.trim()),
    ),
  );
  const trace = redrawn(el('div', 'trace'), (/** @type {Team} */ team) => [
    el(
      'p',
      'note',
      Object.entries(team.counters ?? {})
        .map(([name, count]) => `${name} ${count}`)
        .join(' · '),
    ),
    ...(team.trace ?? []).map(({ at, stage, detail }) =>
      el('p', 'note', el('time', { datetime: at }, clock(at)), ' ', el('b', '', stage), ` ${detail}`),
    ),
  ]);
  const test = button('wide', testSwitches, 'Test switching');
  const node = el(
    'div',
    'form',
    el('h2', 'section-title', 'Checks'),
    checks.node,
    test,
    outcome,
    el('h2', 'section-title', 'Trace'),
    trace.node,
  );

  return {
    node,
    update(team) {
      if (team.id !== teamId) showText(outcome);
      teamId = team.id;
      show(node, team.isOn);
      checks.update(team);
      trace.update(team);
      show(test, team.windowId !== '' || team.isDegraded === true);
      showPending(test, isTesting);
    },
  };
}
