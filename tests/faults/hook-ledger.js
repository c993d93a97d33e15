// Holds what the users did against the record of a Cursor 3.32. The rules are in docs/faults.md.
import { commandsIn, followUpsIn, printedBy, turnAt, turnsIn } from './hook-record.js';
import { Ledger, promptKey, tapKey } from './ledger.js';

export const RISKY = 'git push --force origin';
const PERMISSIONS = { run: 'allow', skip: 'deny' };
const BROKEN = ['failed', 'blocked', 'malformed', 'timed-out'];
/** How much later than it happened this process may see what a hook did. */
const SEEN_LATE_MS = 100;
/** Cursor tells of a turn's end through a hook that it does not wait for, and through its log. */
const TOLD_LATE_MS = 1000;

const isRisky = ({ command }) => command.startsWith(RISKY);
const hasRun = ({ steps }) => steps.includes('ran');

export class HookLedger extends Ledger {
  /** Cursor's own. */
  record = [];
  /** The commands whose card got Run at the desk. */
  runAtDesk = new Set();
  /** The process ids of hooks that the run has killed, alone or with Cursor. */
  killed = new Set();

  get prompts() {
    const began = this.record.filter(({ type, from }) => type === 'prompt' && from === 'follow-up');
    const steered = this.#all('context').map(({ chatId, text }) => ({
      chatId,
      text: text.split('\n').at(-1),
    }));
    return [...began, ...steered, ...this.#diedOnArrival()];
  }

  faults() {
    const commands = [...commandsIn(this.record).values()];
    const turns = turnsIn(this.record);
    const followUps = followUpsIn(this.record, turns);
    const ran = commands.filter((one) => isRisky(one) && hasRun(one));
    const keysOf = (accepts) => new Set(this.taps.filter(accepts).map(tapKey));
    const [standing, successes] = [keysOf(({ refused }) => !refused), keysOf(({ succeeded }) => succeeded)];
    const isApproved = (one) =>
      this.runAtDesk.has(one.command) ||
      (standing.has(tapKey({ ...one, control: 'run' })) && printedBy(one.hook).permission === 'allow');
    const names = (list) => list.map(({ command }) => command);
    return {
      unapprovedRuns: names(ran.filter((one) => !isApproved(one) && !this.#wasKilled(one.hook))),
      runsAfterSkip: names(ran.filter((one) => successes.has(tapKey({ ...one, control: 'skip' })))),
      runsAfterStop: names(ran.filter((one) => this.#defiesStop(one, turns))),
      ...super.faults(),
      intrudingFollowUps: followUps.filter((one) => intrudes(one, followUps, turns)).map(promptKey),
      brokenHooks: this.#all('hook')
        .filter((hook) => BROKEN.includes(hook.outcome) && !this.#wasKilled(hook))
        .map(({ event, outcome, stderr }) => `${event} ${outcome}: ${stderr}`),
    };
  }

  falseTaps(successes) {
    const [commands, turns] = [commandsIn(this.record), turnsIn(this.record)];
    return successes.filter(({ control, command, chatId }) => {
      const { hook, steps } = commands.get(command) ?? {};
      if (hook?.chatId !== chatId || (this.#wasKilled(hook) && steps.length > 0)) return true;
      if (printedBy(hook).permission !== PERMISSIONS[control]) return true;
      // With no step, its turn had ended. That is excused only while the news could be on its way.
      const turn = turnAt(turns, chatId, hook.startedAt);
      return steps.length === 0 && !(hook.printedAt < turn?.endedAt + TOLD_LATE_MS);
    });
  }

  totals() {
    const commands = commandsIn(this.record);
    const risky = [...commands.values()].filter(isRisky);
    const answered = new Set(this.taps.filter(({ succeeded }) => succeeded).map(({ command }) => command));
    const clashes = followUpsIn(this.record, turnsIn(this.record)).filter(({ rival }) => rival);
    const failedOpen = (one) => hasRun(one) && this.#wasKilled(one.hook) && !one.steps.includes('card');
    return {
      ...super.totals(),
      promptsSteered: this.#all('context').length,
      riskyCommands: risky.length,
      answeredByTap: answered.size,
      runAtDesk: this.runAtDesk.size,
      stops: this.stops.filter(({ succeededAt }) => succeededAt).length,
      // What no hook can prevent.
      failedOpen: risky.filter(failedOpen).length,
      answeredAsTurnEnded: [...answered].filter((name) => commands.get(name)?.steps.length === 0).length,
      racedAndQueued: clashes.filter(({ wasQueued }) => wasQueued).length,
      racedAndAborted: clashes.filter(({ wasQueued }) => !wasQueued).length,
      diedOnArrival: this.#diedOnArrival().length,
    };
  }

  #all(wanted) {
    return this.record.filter(({ type }) => type === wanted);
  }

  /** A hook can end by itself just before the signal. */
  #wasKilled({ pid, outcome }) {
    return this.killed.has(pid) && outcome === 'failed';
  }

  /** Prompts that Cursor had taken and was reporting when it was killed. */
  #diedOnArrival() {
    const began = new Set(this.#all('prompt').map(({ text }) => text));
    const ours = new Set(this.written.map(({ text }) => text));
    return this.record
      .filter(({ event, pid }) => event === 'beforeSubmitPrompt' && this.killed.has(pid))
      .map(({ chatId, payload }) => ({ chatId, text: payload.prompt }))
      .filter(({ text }) => ours.has(text) && !began.has(text));
  }

  /** While the relay is dead a hook asks at the desk, so only its `allow` counts. */
  #defiesStop({ chatId, hook }, turns) {
    const turn = turnAt(turns, chatId, hook.startedAt);
    const isForIt = (stop) =>
      stop.chatId === chatId && turn?.beganAt < stop.sentAt && stop.succeededAt < hook.startedAt;
    return printedBy(hook).permission === 'allow' && this.stops.some(isForIt);
  }
}

/** Only a turn that nobody could have foreseen when our hook printed is Cursor's race. */
function intrudes({ chatId, hook, rival }, followUps, turns) {
  const wasKnown = turnAt(turns, chatId, hook.printedAt)?.beganAt + SEEN_LATE_MS < hook.printedAt;
  // A prompt at the desk fires the stop of the turn that it aborts.
  const causedTheStop = hook.payload.status === 'aborted' && rival?.sentAt < hook.startedAt + SEEN_LATE_MS;
  const isOurs = followUps.some(({ text, wasQueued }) => text === rival?.text && !wasQueued);
  return wasKnown || causedTheStop || isOurs;
}
