// What all tool calls share: their rows on disk, the hooks before and after, and Cursor's own card.
import { randomUUID } from 'node:crypto';

export class ToolCall {
  id = `call-${randomUUID()}\nfc_${randomUUID().slice(0, 8)}`;
  #startedAt = performance.now();
  #turn;
  #agent;
  #tool;
  #bubble;

  /**
   * `agent` is the chat or a subagent: its `transcript`, `stored` rows, and any `hookFields` of its own.
   * `tool` has the `name` and `input` that hooks see, its `storedName`, and what the record says `about` it.
   */
  constructor(turn, agent, tool) {
    turn.check();
    this.#turn = turn;
    this.#agent = agent;
    this.#tool = tool;
    agent.transcript.toolUse(...(tool.inTranscript ?? [tool.name, tool.input]));
    this.#bubble = agent.stored.addTool(tool.storedName, this.id, tool.input);
  }

  get duration() {
    return Number((performance.now() - this.#startedAt).toFixed(3));
  }

  /** Runs `steps`, and leaves the call cancelled if they are cut short. */
  async run(steps) {
    try {
      return await steps();
    } catch (error) {
      if (this.#bubble.toolFormerData.status === 'loading')
        this.store({ status: 'cancelled', additionalData: undefined });
      throw error;
    }
  }

  fire(event, fields, subject = this.#tool.name) {
    return this.#turn.fire(event, { ...this.#agent.hookFields, ...fields }, subject);
  }

  /** Fires preToolUse, where `ask` counts for nothing, then the tool's own event. Resolves with the answer. */
  async askHooks(event, fields, subject) {
    const general = await this.fire('preToolUse', this.#generalFields());
    if (general.permission === 'deny') return general;
    return event ? this.fire(event, fields, subject) : {};
  }

  /** Resolves with whether the desk pressed Run. */
  async showCard(isLogged) {
    this.note('card');
    this.store({ additionalData: { reviewData: { status: 'Requested' } } });
    const shown = { kind: 'card', toolCallId: this.id, ...this.#tool.about };
    const isRun = (await this.#turn.waitForDesk(shown, isLogged)) === 'run';
    this.store({ additionalData: undefined, userDecision: isRun ? 'accepted' : 'rejected' });
    return isRun;
  }

  /** No hook is known to report a skip, so none does. */
  skip() {
    this.note('skipped');
    this.store({ status: 'cancelled' });
    return 'skipped';
  }

  async deny({ message = 'A hook blocked this.' }) {
    this.note('denied', { message });
    this.store({ status: 'error', result: JSON.stringify({ error: message }) });
    await this.reportFailure('permission_denied', message);
    return 'denied';
  }

  /** The moment at which the tool has its effect. */
  complete(type, result) {
    this.#turn.check();
    this.note(type);
    this.store({ status: 'completed', result: JSON.stringify(result) });
  }

  async report(result) {
    const fields = { ...this.#generalFields(), tool_output: JSON.stringify(result), duration: this.duration };
    this.#turn.tellModel((await this.fire('postToolUse', fields)).contexts);
  }

  reportFailure(type, message) {
    const failure = {
      error_message: message,
      failure_type: type,
      duration: this.duration,
      is_interrupt: false,
    };
    return this.fire('postToolUseFailure', { ...this.#generalFields(), ...failure });
  }

  store(fields) {
    this.#agent.stored.updateTool(this.#bubble, fields);
  }

  note(type, fields) {
    this.#turn.note(type, { toolCallId: this.id, ...this.#tool.about, ...fields });
  }

  #generalFields() {
    const { name, input } = this.#tool;
    return { tool_name: name, tool_input: input, tool_use_id: this.id, cwd: input.cwd ?? '' };
  }
}
