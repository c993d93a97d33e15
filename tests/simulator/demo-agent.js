// A scripted agent for the demo. Nothing here runs a command or calls a model.
import { setTimeout as sleep } from 'node:timers/promises';

const WORD_MS = 45;

const FIX = `The total is wrong because \`cart.js\` rounds **each line** before adding them up. I now round once, at the end:

\`\`\`js:cart.js
export function total(items) {
  const cents = items.reduce((sum, item) => sum + item.cents * item.count, 0);
  return Math.round(cents) / 100;
}
\`\`\`

Next I would like to run the tests.`;

const AFTER_RUN = `All **12 tests pass** (in this simulation; nothing really ran).

- The total is rounded once, not on every line.
- A cart of 3 × 19.99 now comes to 59.97.

Send me a prompt to see it arrive here.`;

const AFTER_SKIP = `Skipped, so the change is **not tested**. Run \`npm test\` yourself before you merge it.

Send me a prompt to see it arrive here.`;

const ENDPOINTS = `There are three:

| Method | Path | Does |
| --- | --- | --- |
| GET | \`/orders\` | lists orders |
| POST | \`/orders\` | places one |
| DELETE | \`/orders/:id\` | cancels one |

Only the last checks who is asking; see \`routes.ts\`.`;

function reply(prompt) {
  return `Your prompt arrived:

> ${prompt.replace(/\s+/g, ' ')}

This is a **simulated** Cursor with a scripted agent, so no model reads it and nothing really runs. With the real Cursor, the agent's answer would stream in just like this one. While it does, you can press Stop, or send another prompt, which waits in the queue.`;
}

class ScriptedAgent {
  #win;
  #turn = new AbortController();
  #onError;

  constructor(win, onError) {
    this.#win = win;
    this.#onError = onError;
    win.on('turn', ({ text }) => this.play(() => this.#answer(text)));
    win.on('stopped', () => this.play(() => win.addAssistant('Stopped.')));
  }

  /** Plays one turn in place of any other. Going idle afterwards lets the queue move on. */
  async play(script) {
    this.#turn.abort();
    this.#turn = new AbortController();
    const { signal } = this.#turn;
    try {
      await script();
      if (!signal.aborted) await this.#win.setBusy(false);
    } catch (error) {
      if (!signal.aborted) this.#onError(error);
    }
  }

  async #stream(text, signal) {
    await sleep(500, null, { signal });
    const id = await this.#win.addAssistant('');
    for (const word of text.match(/\s*\S+/g)) {
      await this.#win.appendText(id, word);
      await sleep(WORD_MS, null, { signal });
    }
  }

  async #answer(prompt) {
    const { signal } = this.#turn;
    await this.#win.addThought({ details: 'for 1s' });
    await this.#stream(reply(prompt), signal);
  }

  async fixCart() {
    const win = this.#win;
    const { signal } = this.#turn;
    await win.setBusy(true);
    await this.#stream(FIX, signal);
    const resolved = new Promise((resolve) => win.once('resolved', resolve));
    const callId = await win.askToRun('npm test', { description: 'Run the test suite', runMs: null });
    if ((await resolved).answer === 'skip') return this.#stream(AFTER_SKIP, signal);
    await sleep(1200, null, { signal });
    await win.updateCard(callId, { state: 'done', output: '12 passed (simulated)' });
    await this.#stream(AFTER_RUN, signal);
  }
}

/** Opens the demo's two windows and leaves their agents at work. */
export async function startDemo(cursor, onError) {
  const api = await cursor.openWindow({
    generation: 'G2',
    project: 'orders-api',
    file: 'routes.ts',
    chat: { title: 'List the endpoints' },
  });
  await api.addRows([
    { kind: 'human', text: 'Which endpoints does this service have?' },
    { kind: 'tool', action: 'Read', details: 'routes.ts' },
    { kind: 'assistant', text: ENDPOINTS },
  ]);

  const shop = await cursor.openWindow({ generation: 'G4', chat: { title: 'Fix the cart total' } });
  await shop.addRows([
    { kind: 'human', text: 'The total in @cart.js is sometimes a cent off. Fix it.', mentions: ['cart.js'] },
    { kind: 'thought', details: 'for 3s' },
    { kind: 'tool', action: 'Read', details: 'cart.js' },
    { kind: 'tool', action: 'Edited', details: 'cart.js' },
  ]);

  for (const win of [api, shop]) await win.configure({ busyOnPrompt: true });
  new ScriptedAgent(api, onError);
  const agent = new ScriptedAgent(shop, onError);
  agent.play(() => agent.fixCart());
  return { api, shop };
}
