// Takes this device's pairing, and its drafts' words, to the computer's HTTPS address.

/** @param {Pick<import('../types.js').App, 'drafts' | 'notices' | 'api' | 'prompts'>} app */
export async function moveToHttps({ drafts, notices, api, prompts }) {
  if (prompts.unacknowledged.length > 0)
    return notices.fail('A prompt is still on its way. Try again once it has gone.');
  const { ok, data, error } = await api.call('POST /api/move', {});
  if (ok) location.assign(`${data.url}&${new URLSearchParams({ drafts: JSON.stringify([...drafts.all]) })}`);
  else notices.fail(error ?? 'This device could not be moved.');
}

/**
 * @param {Pick<import('../types.js').App, 'drafts'>} app
 * @param {string} movedDrafts The `drafts` of the link that has just paired this device.
 */
export function importDrafts({ drafts }, movedDrafts) {
  try {
    for (const [chatId, text] of JSON.parse(movedDrafts))
      if (typeof text === 'string') drafts.append(String(chatId), text);
  } catch {
    // The link was cut short. The drafts are still at the old address.
  }
}
