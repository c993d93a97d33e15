import { useState } from 'preact/hooks';
import { LONG_TIMEOUT_MS } from '../../net/api.js';
import { Button } from '../common/controls.jsx';
import { useApp, usePending } from '../common/hooks.js';
import { Line, Note, Warning } from '../common/parts.jsx';
import { clock } from '../words.js';

/**
 * The preflight checks, the switch test, the counters and the trace.
 * @param {import('./types.js').Team} props
 */
export function PatrolReport({ id, windowId, isDegraded, checks = [], counters = {}, trace = [] }) {
  const { api } = useApp();
  const [outcome, setOutcome] = useState('');
  const [isTesting, track] = usePending();

  async function testSwitches() {
    const { data, error } = await track(api.call('POST /api/patrol/test', { teamId: id }, LONG_TIMEOUT_MS));
    setOutcome(data?.message ?? error);
  }
  const counts = Object.entries(counters).map(([name, count]) => `${name} ${count}`);
  return (
    <div class="form">
      <h2 class="section-title">Checks</h2>
      <div class="checks">
        {checks.map(({ state, reason, fix }) =>
          state === 'works' ? <Note>{`✓ ${reason}`}</Note> : <Warning>{`${reason} ${fix}`.trim()}</Warning>,
        )}
      </div>
      {(windowId !== '' || isDegraded) && (
        <Button class="wide" pending={isTesting} onClick={testSwitches}>
          Test switching
        </Button>
      )}
      <Line class="note lines" role="status">
        {outcome}
      </Line>
      <h2 class="section-title">Trace</h2>
      <div class="trace">
        <Note>{counts.join(' · ')}</Note>
        {trace.map(({ at, stage, detail }) => (
          <p class="note">
            <time dateTime={at}>{clock(at)}</time> <b>{stage}</b> {detail}
          </p>
        ))}
      </div>
    </div>
  );
}
