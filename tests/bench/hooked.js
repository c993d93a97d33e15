// The relay with default settings beside a Cursor 3.32, and one client with deltas.
import { openHookedScene } from '../e2e/support/hooked-scene.js';
import { until } from '../e2e/support/until.js';

export async function withHookedScene(options, use) {
  let close;
  const settings = { env: { DEBOUNCE_MS: undefined }, auth: { deltas: true }, ...options };
  try {
    const scene = await openHookedScene({ after: (ending) => (close = ending) }, settings);
    await until(() => scene.client.socket.io.engine.transport.name === 'websocket');
    return await use(scene);
  } finally {
    await close?.();
  }
}

const SENTENCE = 'The total is now rounded once, at the end, and `cart.js` has a test for it. ';

/** Earlier turns with that many messages in all: a prompt, a command and three answers each. */
export const historyOf = (messages) =>
  Array.from({ length: messages / 5 }, (_, turn) => ({
    prompt: `Do part ${turn}`,
    steps: [{ shell: `make part${turn}`, output: 'Done' }, ...Array(3).fill({ say: SENTENCE.repeat(8) })],
  }));
