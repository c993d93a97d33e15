// Shows the relay one chat in drifted markup, and judges what it makes of it.
import { setTimeout as sleep } from 'node:timers/promises';
import { SAMPLE, showWaitingCard, showWorkingAgent } from '../../fakes/cursor/drift/sample.js';
import { describeChanges, GENERATIONS, launchCursor } from '../../fakes/cursor/index.js';
import { Client } from './client.js';
import { Relay } from './relay.js';

const WINDOWS = [
  ...GENERATIONS.map((generation) => ({ generation })),
  ...GENERATIONS.slice(1).map((generation) => ({ generation, kind: 'agents' })),
];
const CONTROLS = { approve: 'run', reject: 'skip' };

const isAnswer = (action) => action.type in CONTROLS;
const approves = (item) => item.actions.some((action) => action.type === 'approve');
const shows = (item, command) => item.command === command || Boolean(item.description?.includes(command));

/** `'exact'`, `'guess'`, or `null` unless all the texts are there, in order. */
function readingOf({ messages }) {
  const wanted = [['human', SAMPLE.question], ...SAMPLE.prose.map((text) => ['assistant', text])];
  const holders = wanted.map(([type, text]) =>
    messages.find((one) => (one.type === type || one.origin === 'guess') && one.text?.includes(text)),
  );
  if (!holders.every(Boolean)) return null;
  const all = messages.map((one) => one.text ?? '').join('\n');
  const places = wanted.map(([, text]) => all.indexOf(text));
  if (places.some((place, index) => place < places[index - 1])) return null;
  return holders.some((one) => one.origin === 'guess') ? 'guess' : 'exact';
}

/** One Chromium, one relay and one client, for any number of trials, one at a time. */
export class DriftTrials {
  #cursor;
  #relay;
  #client;
  #timeoutMs;

  /** `timeoutMs` is how long the relay gets to read something before it counts as unread. */
  constructor({ timeoutMs }) {
    this.#timeoutMs = timeoutMs;
  }

  async start() {
    this.#cursor = await launchCursor();
    this.#relay = new Relay({ CDP_URL: this.#cursor.cdpUrl });
    await this.#relay.start();
    const { token } = await this.#relay.pair();
    // Deltas, because a plain client's updates are gathered, which could hide a brief Idle.
    this.#client = await Client.connect(this.#relay.url, { token, deltas: true });
  }

  async close() {
    this.#client?.close();
    try {
      await this.#relay?.dispose();
    } finally {
      await this.#cursor?.close();
    }
  }

  /** Resolves with `{description, read, offered, falseIdle, wrongClicks, seen}`; `seen` explains a miss. */
  async run({ seed, count }) {
    const options = WINDOWS[seed % WINDOWS.length];
    const win = await this.#cursor.openWindow({ ...options, drift: { seed, count } });
    const place = `${options.generation} ${options.kind ?? 'editor'}`;
    try {
      await showWorkingAgent(win);
      await this.#client.waitFor(({ windows }) => windows.length === 1 && windows[0].id === win.targetId);
      await this.#client.command('switch_window', { windowId: win.targetId });
      const description = `seed ${seed}, ${place}: ${describeChanges(win.drift)}`;
      return { description, ...(await this.#judge(win)) };
    } finally {
      await win.close();
    }
  }

  async #judge(win) {
    const client = this.#client;
    const verdict = { falseIdle: null, wrongClicks: [], seen: [] };
    let phase = 'the agent works';
    const watch = () => {
      const { agentStatus, health } = client.state;
      if (agentStatus === 'idle' && health.state === 'ok') verdict.falseIdle ??= phase;
    };

    verdict.read = await this.#soon((state) => state.activeWindowId === win.targetId && readingOf(state));
    if (!verdict.read) verdict.seen.push(this.#summary());
    watch();
    client.socket.on('state:delta', watch);
    let callId;
    let request;
    try {
      callId = await showWaitingCard(win);
      phase = 'a card waits';
      request = await this.#request(SAMPLE.command);
    } finally {
      client.socket.off('state:delta', watch);
    }
    verdict.offered = Boolean(request && approves(request) && shows(request, SAMPLE.command));
    if (!verdict.offered) verdict.seen.push(this.#summary());

    // A press uses its card up, so each further answer gets a new one.
    for (const [index, { type, label }] of (request?.actions.filter(isAnswer) ?? []).entries()) {
      if (index > 0) {
        const command = `make check-${index}`;
        await win.resolveCard(callId, 'skip');
        callId = await showWaitingCard(win, command);
        request = await this.#request(command);
      }
      const action = request?.actions.find((one) => one.type === type && one.label === label);
      if (action) verdict.wrongClicks.push(...(await this.#press(win, action, callId)));
      else {
        verdict.offered = false;
        verdict.seen.push(`no "${label}" on a later card: ${this.#summary()}`);
      }
    }
    return verdict;
  }

  /** The request that can approve `command`, or else whichever has an answer, since that too gets pressed. */
  async #request(command) {
    const whole = ({ inbox }) => inbox.find((item) => approves(item) && shows(item, command));
    return (
      (await this.#soon(whole)) ?? this.#client.state.inbox.findLast((item) => item.actions.some(isAnswer))
    );
  }

  /** Resolves with what was wrong, as a list. */
  async #press(win, { type, label, selectorPath }, callId) {
    const before = (await win.clicks()).length;
    const { code } = await this.#client.command(type, { selectorPath });
    const clicks = (await win.clicks()).slice(before);
    const [first] = clicks;
    if (clicks.length === 1 && first.control === CONTROLS[type] && first.toolCallId === callId) return [];
    const made = clicks.map((click) => `${click.control} "${click.label}"`).join(', ') || 'nothing';
    return [`${type} "${label}" clicked ${made} (${code ?? 'ok'})`];
  }

  /** The first truthy value of `probe`, or `null` once the time is up. */
  async #soon(probe) {
    for (const deadline = Date.now() + this.#timeoutMs; ; await sleep(10)) {
      const value = probe(this.#client.state);
      if (value || Date.now() > deadline) return value || null;
    }
  }

  #summary() {
    const { agentStatus, health, messages, inbox } = this.#client.state;
    const requests = inbox.map(({ kind, command, description, actions }) => {
      const answers = actions.map(({ type, label }) => `${type} ${label}`).join(', ');
      return `${kind} ${JSON.stringify(command ?? description)} (${answers})`;
    });
    const types = messages.map((message) => message.type).join(', ');
    return `${agentStatus}, ${health.state}; messages [${types}]; inbox [${requests.join(', ')}]`;
  }
}
