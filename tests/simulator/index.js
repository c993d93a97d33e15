import { startChromium } from './chromium.js';
import { startServer } from './server.js';
import { SimulatedWindow } from './window.js';

export { findChromium } from './chromium.js';

export const GENERATIONS = ['G1', 'G2', 'G3', 'G4'];

/** Starts a simulated Cursor with no windows yet. The manual is docs/simulator.md. */
export async function launchCursor({ port = 0 } = {}) {
  const server = await startServer();
  const chromium = await startChromium({ port, url: server.noiseUrl }).catch((error) => {
    server.close();
    throw error;
  });
  let windowCount = 0;

  return {
    port: chromium.port,
    cdpUrl: `http://127.0.0.1:${chromium.port}`,
    pid: chromium.pid,
    exited: chromium.exited,

    async openWindow({ generation = 'G4', ...options } = {}) {
      if (!GENERATIONS.includes(generation)) throw new Error(`Unknown generation: ${generation}`);
      if (options.kind === 'agents' && generation === 'G1') throw new Error('G1 has no Agents window');
      return SimulatedWindow.open(chromium.cdp, server, ++windowCount, { generation, ...options });
    },

    async close() {
      await chromium.close();
      server.close();
    },
  };
}
