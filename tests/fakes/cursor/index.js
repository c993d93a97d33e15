import { startChromium } from './chromium.js';
import { drawChanges } from './drift/changes.js';
import { surveySample } from './drift/sample.js';
import { startServer } from './server.js';
import { SimulatedWindow } from './window.js';

export { findChromium, findHeadlessChromium } from './chromium.js';
export { describeChanges } from './drift/changes.js';

/** Those that tests go through one by one. G5 is G4 with a few changes, which have a test file of their own. */
export const GENERATIONS = ['G1', 'G2', 'G3', 'G4'];

/** Starts a simulated Cursor with no windows yet. The manual is docs/simulator.md. */
export async function launchCursor({ port = 0, screen } = {}) {
  const server = await startServer();
  const chromium = await startChromium({ port, url: server.noiseUrl, screen }).catch((error) => {
    server.close();
    throw error;
  });
  let windowCount = 0;
  const open = (options) =>
    SimulatedWindow.open(chromium.cdp, server, ++windowCount, options, Boolean(screen));
  const surveys = new Map();

  /** Opens a window for a moment, the first time that it is asked about such a window. */
  async function driftTargets(options) {
    const key = JSON.stringify(options);
    if (!surveys.has(key)) {
      const win = await open({ ...options, drift: [] });
      surveys.set(key, await surveySample(win).finally(() => win.close()));
    }
    return surveys.get(key);
  }

  return {
    port: chromium.port,
    cdpUrl: `http://127.0.0.1:${chromium.port}`,
    pid: chromium.pid,
    exited: chromium.exited,

    async openWindow({ generation = 'G4', drift, ...options } = {}) {
      if (![...GENERATIONS, 'G5'].includes(generation)) throw new Error(`Unknown generation: ${generation}`);
      if (options.kind === 'agents' && generation === 'G1') throw new Error('G1 has no Agents window');
      if (drift && !Array.isArray(drift))
        drift = drawChanges(await driftTargets({ generation, ...options }), drift);
      return open({ generation, drift, ...options });
    },

    async close() {
      await chromium.close();
      server.close();
    },
  };
}
