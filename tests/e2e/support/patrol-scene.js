// A team of four, with patrol switched on.
import assert from 'node:assert/strict';
import { nudgesIn, patrolOf, patrolOptions, teamFolder } from './patrol.js';
import { useScenes } from './scene.js';
import { until } from './until.js';

/** Call inside a `describe`. */
export function useTeamScenes() {
  const openScene = useScenes();

  async function teamScene(test, { before, ...options } = {}) {
    const settings = patrolOptions(test, options);
    const scene = await openScene(test, settings);
    const { client, relay, token, win } = scene;
    const files = teamFolder(settings.path);
    before?.(files);
    const windowId = client.state.activeWindowId;
    assert.equal((await client.command('set_patrol', { windowId, enabled: true })).ok, true);
    async function decide(pattern, label, text) {
      const { actions } = await client.waitFor(({ inbox }) =>
        inbox.find(({ description }) => pattern.test(description)),
      );
      const { selectorPath } = actions.find((action) => action.label === label);
      assert.equal((await client.command('answer_question', { selectorPath, text })).ok, true);
    }
    const nudged = (...expected) =>
      until(
        async () => (await nudgesIn(win)).join() === expected.join(),
        async () => `Nudged: ${await nudgesIn(win)}`,
      );
    return { ...scene, ...files, ...patrolOf(relay, token), decide, nudged };
  }

  return { openScene, teamScene };
}
