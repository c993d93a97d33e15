import { useLayoutEffect, useState } from 'preact/hooks';
import { hrefs } from '../../state/router.js';
import { useApp } from '../common/hooks.js';
import { BlankSlate } from '../common/parts.jsx';
import { Screen } from '../frame.jsx';

/** @import {Route} from '../../state/router.js' */

/** @typedef {import('preact').FunctionComponent<Route>} ScreenView */

/** @type {Record<string, () => Promise<{default: ScreenView}>>} */
const SCREENS = {
  inbox: () => import('./inbox.jsx'),
  changes: () => import('./changes.jsx'),
  diff: () => import('./diff.jsx'),
  tasks: () => import('./tasks.jsx'),
  activity: () => import('./activity.jsx'),
  alerts: () => import('./alerts.jsx'),
  devices: () => import('./devices.jsx'),
};
/** @type {Map<string, ScreenView>} */
const loaded = new Map();

/**
 * These screens are of no use without the relay, so their code can wait until they are opened.
 * @param {{route: Route}} props
 */
export function LazyScreen({ route }) {
  const { connection, render } = useApp();
  const { link } = connection;
  const [hasFailed, setFailed] = useState(false);
  const View = loaded.get(route.screen);
  useLayoutEffect(() => {
    if (View || link !== 'online') return;
    SCREENS[route.screen]()
      .then(
        (module) => loaded.set(route.screen, module.default),
        () => setFailed(true),
      )
      .then(render);
  }, [link]);
  if (View) return <View {...route} />;

  // A browser remembers a failed import until the page is loaded again.
  const retry = link === 'online' ? () => location.reload() : undefined;
  const failure = { title: 'This screen could not be loaded', retry };
  const waiting =
    link === 'offline'
      ? { title: 'This will load once your computer answers' }
      : { title: '', isLoading: true };
  return (
    <Screen title="CursorRemote" parent={hrefs.inbox}>
      <BlankSlate icon="alert" why={hasFailed ? failure : waiting} />
    </Screen>
  );
}
