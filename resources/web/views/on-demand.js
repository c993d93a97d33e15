const SLOW_MS = 400;

/**
 * Fetches code that most visits never need, and that is of no use without the relay.
 * @template Module
 * @param {import('../types.js').App} app
 * @param {() => Promise<Module>} load
 * @param {(module: Module) => unknown} use
 */
export async function onDemand({ choice, connection, notices, router }, load, use) {
  // A browser may remember a failed import until the page is loaded again, so none is risked.
  if (connection.link === 'offline')
    return notices.fail('That needs your computer, which cannot be reached now.');
  const place = () => `${router.route.screen} ${choice.chatId}`;
  const askedAt = place();
  const timer = setTimeout(() => notices.confirm('Loading…'), SLOW_MS);
  const module = await load().catch(() =>
    notices.fail('That could not be loaded. Reload the page, and try again.'),
  );
  clearTimeout(timer);
  // It must not open over something else that the user has moved on to.
  if (module && place() === askedAt) await use(module);
}
