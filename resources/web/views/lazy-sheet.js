import { createElement } from 'preact';

const SLOW_MS = 400;

/**
 * Opens a sheet whose code is fetched on demand, as most visits never need it and it is of no use without the relay.
 * @template {object} Props
 * @param {import('../types.js').App} app
 * @param {() => Promise<{default: import('preact').FunctionComponent<Props>}>} load
 * @param {NoInfer<Props>} props
 */
export async function openLazySheet({ choice, connection, notices, router, sheets }, load, props) {
  // A browser may remember a failed import until the page is loaded again, so none is risked.
  if (connection.link === 'offline') return notices.failOffline();
  const place = () => `${router.route.screen} ${choice.chatId}`;
  const askedAt = place();
  const timer = setTimeout(() => notices.confirm('Loading…'), SLOW_MS);
  const module = await load().catch(() =>
    notices.fail('That could not be loaded. Reload the page, and try again.'),
  );
  clearTimeout(timer);
  // It must not open over something else that the user has moved on to.
  if (module && place() === askedAt) sheets.open(createElement(module.default, props));
}
