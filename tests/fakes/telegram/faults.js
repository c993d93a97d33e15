const NAMED_FAULTS = ['html-502', 'hang', 'reset', 'reset-after-effect'];

export class Faults {
  #planned = new Set();

  /** Returns a function that calls off what is left of the fault. */
  plan(target, fault, { times = 1 } = {}) {
    if (!(fault instanceof Promise) && !NAMED_FAULTS.includes(fault) && !fault.status)
      throw new Error(`Unknown fault: ${fault}`);
    const matches = typeof target === 'function' ? target : ({ method }) => method === target;
    const plan = { matches, fault, times };
    this.#planned.add(plan);
    return () => this.#planned.delete(plan);
  }

  take(call) {
    const plan = [...this.#planned].find(({ matches }) => matches(call));
    if (plan && --plan.times <= 0) this.#planned.delete(plan);
    return plan?.fault;
  }
}
