// One turn of a chat, and what in it waits for the desk.
import { randomUUID } from 'node:crypto';

/** Thrown through a step whose turn has ended under it. */
class TurnEnded extends Error {}

/** Resolves as `step` does, or with 'aborted' if its turn ends first. */
export async function unlessAborted(step) {
  try {
    return await step();
  } catch (error) {
    if (error instanceof TurnEnded) return 'aborted';
    throw error;
  }
}

export class Turn {
  generationId = randomUUID();
  /** `completed`, `error` or `aborted`, once it has ended. */
  status = null;
  /** Cards and questions, oldest first: `{shown, answer}`. */
  waits = [];
  #interrupts = new Set();

  constructor(world, chat, loopCount) {
    this.world = world;
    this.chat = chat;
    this.loopCount = loopCount;
  }

  /** Waits for the event's hooks. If the turn ends first they are left running, and their answer is ignored. */
  fire(event, fields, subject) {
    this.check();
    const all = { generation_id: this.generationId, ...fields };
    return this.#unlessEnded(this.world.hooks.fire(event, this.chat, all, subject));
  }

  /** Resolves with the desk's answer. A wait that `isLogged` shows in renderer.log and in the chat's header. */
  async waitForDesk(shown, isLogged) {
    this.check();
    const isAloneInLog = () => isLogged && !this.waits.some((other) => other.isLogged);
    if (isAloneInLog()) this.#showWaiting(true);
    const wait = { shown, isLogged };
    const answered = new Promise((resolve) => {
      wait.answer = (answer) => {
        this.waits.splice(this.waits.indexOf(wait), 1);
        if (isAloneInLog()) this.#showWaiting(false);
        resolve(answer);
      };
    });
    this.waits.push(wait);
    return this.#unlessEnded(answered);
  }

  tellModel(contexts) {
    for (const text of contexts) this.note('context', { text });
  }

  note(type, fields) {
    this.world.note({ type, chatId: this.chat.id, ...fields });
  }

  check() {
    if (this.status) throw new TurnEnded();
  }

  end(status) {
    this.status = status;
    this.waits = [];
    for (const interrupt of this.#interrupts) interrupt(new TurnEnded());
  }

  #showWaiting(isWaiting) {
    this.world.log.wakelock(this.chat, isWaiting ? 'user-approval-requested' : 'agent-loop-resumed');
    this.chat.stored.setWaiting(isWaiting);
  }

  async #unlessEnded(promise) {
    let interrupt;
    const value = await new Promise((resolve, reject) => {
      this.#interrupts.add((interrupt = reject));
      promise.then(resolve, reject);
    }).finally(() => this.#interrupts.delete(interrupt));
    this.check();
    return value;
  }
}
