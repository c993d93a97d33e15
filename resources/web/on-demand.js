/**
 * Fetches code that most visits never need, and that is of no use without the relay.
 * @template Module
 * @param {import('./types.js').App} app
 * @param {() => Promise<Module>} load
 * @param {(module: Module) => unknown} use
 */
export async function onDemand({ connection, notices }, load, use) {
  // A browser may remember a failed import until the page is loaded again, so none is risked.
  if (connection.link === 'offline')
    return notices.fail('That needs your computer, which cannot be reached now.');
  const module = await load().catch(() =>
    notices.fail('That could not be loaded. Reload the page, and try again.'),
  );
  if (module) await use(module);
}
