// A chat: how its turns begin and end, and the steps that a test takes as its agent or as the user at the desk.
import { AsyncLocalStorage } from 'node:async_hooks';
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { writeHistory } from './history.js';
import { StoredChat } from './stored-chat.js';
import * as tools from './tools.js';
import { Transcript } from './transcript.js';
import { Turn, unlessAborted } from './turn.js';

// The turn that an onPrompt script was started for, so that an aborted script cannot act in the next turn.
const scriptedTurn = new AsyncLocalStorage();

export class Chat {
  /** The texts that began a turn, in order. */
  prompts = [];
  #world;
  #turn = null;
  /** Turns whose prompt has been sent and not yet let through, oldest first. */
  #starting = new Set();
  #lastStart = Promise.resolve();
  #queue = [];
  #followUps = 0;
  /** Counts the times its window went, after which an earlier hook's reply goes nowhere. */
  #unloads = 0;

  constructor(
    world,
    { id = randomUUID(), title = 'New Chat', folder, worktree, window = 'editor', ...more },
  ) {
    const { history = [], layout = world.options.layout, updatedAt = Date.now() } = more;
    if (!['editor', 'agents'].includes(window)) throw new Error(`Unknown window: ${window}`);
    this.#world = world;
    Object.assign(this, { id, title, worktree, window, layout });
    this.folder = folder ?? join(world.options.home, 'shop');
    this.transcript = Transcript.of(world.options, this.folder, id);
    this.stored = new StoredChat(world.store, this, updatedAt);
    writeHistory(this, history, updatedAt);
    if (history.length > 0) world.store.flush();
    else if (world.isRunning)
      world.hooks.fire('sessionStart', this, { composer_mode: 'agent', is_background_agent: false });
  }

  get isBusy() {
    return this.#isInTurn || this.#starting.size > 0;
  }

  /** The oldest waiting card, as `{command, toolCallId}`, or null. */
  get card() {
    return this.#waiting('card')?.shown ?? null;
  }

  get question() {
    return this.#waiting('question')?.shown ?? null;
  }

  /** Resolves with whether the turn began. `lateStop` says if a turn that this ends reports after the new one. */
  async prompt(text, { lateStop } = {}) {
    if (!this.#world.isRunning) throw new Error('Cursor is not running');
    this.#followUps = 0;
    return this.#submit(text, 'desk', lateStop);
  }

  say(text) {
    return this.#step(() => this.#write(text));
  }

  think(text) {
    return this.#step(async (turn) => {
      this.stored.add(2, { thinking: { text } });
      this.transcript.say('[REDACTED]');
      const times = this.#world.chance(0.25) ? 2 : 1;
      for (let sent = 0; sent < times; sent++)
        await turn.fire('afterAgentThought', { text, duration_ms: 1200 });
    });
  }

  shell(command, options = {}) {
    return this.#step((turn) =>
      options.subagent
        ? tools.subagentShell(turn, command, options)
        : tools.shell(turn, this, command, options),
    );
  }

  edit(path, change = {}) {
    return this.#step((turn) => tools.edit(turn, path, change));
  }

  read(path) {
    return this.#step((turn) => tools.read(turn, path));
  }

  mcp(name, args = {}, options = {}) {
    return this.#step((turn) => tools.mcp(turn, name, args, options));
  }

  ask(questions) {
    return this.#step((turn) => tools.ask(turn, questions));
  }

  finish(text, { status = 'completed' } = {}) {
    return this.#step(async (turn) => {
      if (text) {
        this.#write(text);
        await turn.fire('afterAgentResponse', { text });
      }
      this.#end(status);
      this.#fireStop(turn);
      this.#sendQueued();
    });
  }

  answerCard(answer) {
    if (!['run', 'skip'].includes(answer)) throw new Error(`A card has no button "${answer}"`);
    this.#answer('card', answer);
  }

  answerQuestion(answers = []) {
    this.#answer('question', answers);
  }

  /** Stop, at the desk. Hooks that are running go on. */
  async abort() {
    await this.#lastStart;
    if (!this.#isInTurn) return;
    this.#fireStop(this.#end('aborted'));
    this.#sendQueued();
  }

  /** Closes its window, which ends its hooks. A later prompt opens it again. */
  async close() {
    if (this.#isInTurn) this.#end('aborted');
    this.unload();
    await this.#world.hooks.kill(this.id);
    if (!this.#world.isRunning) return;
    const ending = {
      reason: 'window_close',
      duration_ms: 0,
      is_background_agent: false,
      final_status: 'completed',
    };
    await this.#world.hooks.fire('sessionEnd', this, ending);
  }

  /** Drops all that is in memory, and tells nobody. */
  unload() {
    this.#unloads++;
    if (this.#isInTurn) this.#turn.note('died');
    for (const turn of [this.#turn, ...this.#starting]) if (turn && !turn.status) turn.end('aborted');
    for (const text of this.#queue.splice(0)) this.#world.note({ type: 'dropped', chatId: this.id, text });
    this.#starting.clear();
  }

  get #isInTurn() {
    return this.#turn !== null && !this.#turn.status;
  }

  #waiting(kind) {
    return this.#turn?.waits.find(({ shown }) => shown.kind === kind);
  }

  #answer(kind, answer) {
    const wait = this.#waiting(kind);
    if (!wait) throw new Error(`No ${kind} waits in "${this.title}"`);
    wait.answer(answer);
  }

  #step(step) {
    const scripted = scriptedTurn.getStore();
    const turn = scripted?.chat === this ? scripted : this.#turn;
    return unlessAborted(() => {
      if (!turn || (turn.status && turn.status !== 'aborted'))
        throw new Error(`"${this.title}" needs a prompt first`);
      turn.check();
      return step(turn);
    });
  }

  #write(text) {
    this.transcript.say(text);
    this.stored.add(2, { text });
  }

  #submit(text, from, lateStop) {
    const turn = new Turn(this.#world, this, this.#followUps);
    this.#starting.add(turn);
    this.#lastStart = this.#lastStart.then(async () => {
      const hasBegun = (await unlessAborted(() => this.#begin(turn, text, from, lateStop))) === true;
      this.#starting.delete(turn);
      if (hasBegun && !turn.status) scriptedTurn.run(turn, () => this.#world.options.onPrompt?.(this, text));
      else this.#sendQueued();
      return hasBegun;
    });
    return this.#lastStart;
  }

  async #begin(turn, text, from, lateStop) {
    turn.check();
    const interrupted = this.#isInTurn && this.#end('aborted');
    const isStopLate = interrupted && (lateStop ?? this.#world.chance(0.5));
    if (interrupted && !isStopLate) this.#fireStop(interrupted);
    const answer = await turn.fire('beforeSubmitPrompt', {
      composer_mode: 'agent',
      prompt: text,
      attachments: [],
    });
    if (isStopLate) this.#fireStop(interrupted, turn.generationId);
    if (answer.refusesPrompt) {
      turn.note('refused', { text, from });
      return false;
    }
    this.#turn = turn;
    this.prompts.push(text);
    turn.note('prompt', { text, from });
    turn.tellModel(answer.contexts);
    this.transcript.prompt(text);
    this.stored.add(1, { text });
    this.#world.log.wakelock(this, 'agent-loop');
    return true;
  }

  #end(status) {
    const turn = this.#turn;
    turn.end(status);
    turn.note(status === 'aborted' ? 'aborted' : 'finished', { status });
    this.transcript.end(status);
    this.stored.endTurn(status);
    this.#world.log.wakelock(this, 'generation-ended');
    return turn;
  }

  /** Nobody waits for this, and nothing is checked again when the reply comes, however late. */
  async #fireStop({ status, loopCount, generationId }, reportedId = generationId) {
    const unloads = this.#unloads;
    const tokens = { input_tokens: 1200, output_tokens: 80, cache_read_tokens: 0, cache_write_tokens: 0 };
    const fields = { generation_id: reportedId, status, loop_count: loopCount, ...tokens };
    const { followUp } = await this.#world.hooks.fire('stop', this, fields);
    if (!followUp) return;
    const note = (type) => this.#world.note({ type, chatId: this.id, text: followUp });
    if (unloads !== this.#unloads) return note('dropped');
    if (!this.isBusy || this.#turn.waits.length > 0) return this.#followUp(followUp);
    this.#queue.push(followUp);
    note('queued');
  }

  #followUp(text) {
    this.#followUps++;
    this.#submit(text, 'follow-up');
  }

  #sendQueued() {
    if (!this.isBusy && this.#queue.length > 0) this.#followUp(this.#queue.shift());
  }
}
