import { describe, it } from 'node:test';
import { useScenes } from '../../support/scene.js';

const WINDOWS = [
  { generation: 'G1' },
  { generation: 'G2', tabs: 'sidebar' },
  { generation: 'G3' },
  { generation: 'G4' },
  { generation: 'G2', kind: 'agents' },
  { generation: 'G3', kind: 'agents' },
  { generation: 'G4', kind: 'agents' },
];

/** Runs each case in each generation and kind of window. */
export function runInEveryWindow(title, cases) {
  describe(title, () => {
    const openScene = useScenes();
    for (const options of WINDOWS) {
      for (const [name, run] of Object.entries(cases)) {
        it(`${options.generation} ${options.kind ?? 'editor'}: ${name}`, async (test) =>
          run(await openScene(test, options)));
      }
    }
  });
}
