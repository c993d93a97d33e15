import assert from 'node:assert/strict';

/** The handle of the action of that type. */
export const handle = (owner, type) => owner.actions.find((action) => action.type === type).selectorPath;

export const element = (client, fits) => client.waitFor(({ messages }) => messages.find(fits));

/** Sends a command that must succeed, and resolves with its data. */
export async function succeed(client, name, payload) {
  const { ok, code, error, data } = await client.command(name, payload);
  assert.deepEqual({ name, ok, code, error }, { name, ok: true, code: undefined, error: undefined });
  return data;
}

export const press = (client, selectorPath) => succeed(client, 'click_action', { selectorPath });

/** What was clicked, apart from the steps that lead to a control. */
export const controlsClicked = async (win) =>
  (await win.clicks()).map(({ control }) => control).filter((control) => control !== 'jobs-header');
