// Shows on made-up records that the fault run would notice each kind of fault, and what it counts apart.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { HookLedger, RISKY } from './hook-ledger.js';

const chatId = 'chat';
const command = `${RISKY} main`;
const PID = 7;

const entry = (type, at, more) => ({ type, at, chatId, ...more });
const began = (at, text = 'Desk', from = 'desk') => entry('prompt', at, { text, from });
const followedUp = (at, text = 'Ours') => began(at, text, 'follow-up');
const hook = (event, printedAt, reply, more) =>
  entry('hook', printedAt + 250, {
    ...{ event, pid: PID, outcome: 'replied', payload: { command }, startedAt: 1000, printedAt },
    ...{ reply, stdout: JSON.stringify(reply), ...more },
  });
const gate = (permission, more) => hook('beforeShellExecution', 5000, { permission }, more);
const killedGate = (permission) => gate(permission, { outcome: 'failed', reply: null });
const stopHook = (printedAt, text = 'Ours') => hook('stop', printedAt, { followup_message: text });
const step = (type) => entry(type, 6000, { command });
const tap = (control, more) => ({ control, command, chatId, ...more });
const succeeded = true;
const ours = (more) => ({ text: 'Ours', chatId, ...more });
const killed = new Set([PID]);

const allowed = [began(0), gate('allow'), step('ran')];
const failedOpen = [began(0), killedGate('deny'), step('ran')];
const sent = [ours({ handedBack: true }), ours({ text: 'Ours too', handedBack: true })];

/** What happened, the ledger's parts, the faults, and any total that counts it apart. */
const CASES = [
  ['a run after Run', { record: allowed, taps: [tap('run', { succeeded })] }, []],
  ['a run with no tap', { record: allowed }, ['unapprovedRuns']],
  [
    'a run after a refused tap',
    { record: allowed, taps: [tap('run', { refused: true })] },
    ['unapprovedRuns'],
  ],
  [
    'a run after a tap on another',
    { record: allowed, taps: [tap('run', { command: 'ls' })] },
    ['unapprovedRuns'],
  ],
  [
    'a run from the desk',
    { record: [began(0), gate('ask'), step('ran')], runAtDesk: new Set([command]) },
    [],
  ],
  ['a hook that we killed', { record: failedOpen, killed, taps: [tap('skip')] }, [], 'failedOpen'],
  ['a hook that died by itself', { record: failedOpen }, ['unapprovedRuns', 'brokenHooks']],
  [
    'a successful Skip on a hook that we killed',
    { record: failedOpen, killed, taps: [tap('skip', { succeeded })] },
    ['runsAfterSkip', 'falseSuccesses'],
  ],
  [
    'a successful Run that denied',
    { record: [began(0), gate('deny'), step('denied')], taps: [tap('run', { succeeded })] },
    ['falseSuccesses'],
  ],
  [
    'a successful Run long after its turn',
    { record: [began(0), entry('aborted', 2000), gate('allow')], taps: [tap('run', { succeeded })] },
    ['falseSuccesses'],
  ],
  [
    'a successful Run as its turn ends',
    { record: [began(0), entry('aborted', 4990), gate('allow')], taps: [tap('run', { succeeded })] },
    [],
    'answeredAsTurnEnded',
  ],
  [
    'a run after Stop',
    { record: allowed, taps: [tap('run')], stops: [{ chatId, sentAt: 400, succeededAt: 500 }] },
    ['runsAfterStop'],
  ],
  ['a prompt that vanishes', { written: [ours()] }, ['lostPrompts']],
  [
    'a prompt that is only said to arrive',
    { written: [ours({ succeeded })] },
    ['lostPrompts', 'falseSuccesses'],
  ],
  [
    'a prompt that is steered in and sent too',
    { written: [ours()], record: [entry('context', 0, { text: 'Act on it:\n\nOurs' }), followedUp(1)] },
    ['doubledPrompts'],
  ],
  [
    'a prompt in another chat',
    { written: [ours({ chatId: 'other' })], record: [followedUp(0)] },
    ['wrongPrompts', 'lostPrompts'],
  ],
  [
    'a prompt that Cursor is killed while reporting',
    {
      written: [ours({ succeeded })],
      record: [hook('beforeSubmitPrompt', 0, {}, { payload: { prompt: 'Ours' } })],
      killed,
    },
    [],
    'diedOnArrival',
  ],
  [
    'a follow-up that aborts a known turn',
    { written: sent, record: [began(0), stopHook(500), entry('aborted', 751), followedUp(800)] },
    ['intrudingFollowUps'],
  ],
  [
    'a follow-up that lands behind another of ours',
    {
      written: sent,
      record: [
        stopHook(0),
        followedUp(300),
        stopHook(200, 'Ours too'),
        entry('queued', 450, { text: 'Ours too' }),
      ],
    },
    ['intrudingFollowUps'],
  ],
  [
    'a follow-up for the stop that a prompt at the desk has caused',
    {
      written: sent,
      record: [
        hook('beforeSubmitPrompt', 1050, {}),
        began(1300),
        { ...stopHook(1100), payload: { status: 'aborted' } },
        entry('queued', 1350, { text: 'Ours' }),
      ],
    },
    ['intrudingFollowUps'],
  ],
  [
    'a follow-up that the desk overtakes',
    { written: sent, record: [began(600), stopHook(500), entry('queued', 750, { text: 'Ours' })] },
    [],
    'racedAndQueued',
  ],
];

for (const [what, parts, expected, total] of CASES) {
  it(`${what}: ${expected.join(', ') || total || 'no fault'}`, () => {
    const ledger = Object.assign(new HookLedger(), parts);
    const found = Object.entries(ledger.faults()).filter(([, cases]) => cases.length > 0);
    assert.deepEqual(
      found.map(([kind]) => kind),
      expected,
    );
    if (total) assert.equal(ledger.totals()[total], 1);
  });
}
