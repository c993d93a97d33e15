const DEADLINE_MS = 30_000;

/** Rejects when `promise` takes so long that something must be stuck. */
export function withDeadline(promise, what) {
  let timer;
  const late = new Promise((_, reject) => {
    timer = setTimeout(() => reject(new Error(`Simulator: timed out waiting for ${what}`)), DEADLINE_MS);
  });
  return Promise.race([promise, late]).finally(() => clearTimeout(timer));
}

/** CDP over Chromium's pipe, which leaves the debugging port to the program under test. */
export class CdpPipe {
  #output;
  #calls = new Map();
  #lastId = 0;
  #closed = false;

  constructor(input, output) {
    this.#output = output;
    let rest = '';
    input.setEncoding('utf8').on('data', (data) => {
      const messages = (rest + data).split('\0');
      rest = messages.pop();
      for (const message of messages) this.#receive(JSON.parse(message));
    });
    for (const stream of [input, output]) {
      stream.on('error', () => this.#close()).on('close', () => this.#close());
    }
  }

  async send(method, params = {}, sessionId = undefined) {
    if (this.#closed) throw new Error(`${method}: Chromium has ended`);
    const id = ++this.#lastId;
    const reply = new Promise((resolve) => this.#calls.set(id, resolve));
    this.#output.write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
    const { result, error } = await withDeadline(reply, method).finally(() => this.#calls.delete(id));
    if (error) throw new Error(`${method}: ${error.message}`);
    return result;
  }

  #receive(message) {
    this.#calls.get(message.id)?.(message);
  }

  #close() {
    this.#closed = true;
    for (const answer of this.#calls.values()) answer({ error: { message: 'Chromium has ended' } });
  }
}
