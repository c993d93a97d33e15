import { createContext } from 'preact';
import { useContext, useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { Fetched } from '../../state/fetched.js';

/** @import {Reply} from '../../net/queries.js' */
/** @import {App} from '../../types.js' */

export const AppContext = createContext(/** @type {App} */ ({}));

/** Its parts change in place. After each change the whole page is rendered again, except what is under `memo`. */
export const useApp = () => useContext(AppContext);

/**
 * Asks the relay when the component appears, and again whenever `key` changes.
 * @template T
 * @param {() => Promise<Reply>} ask Only the first one is used.
 * @param {(fetched: Fetched<T>) => boolean} shouldAsk
 * @returns {Fetched<T>}
 */
export function useFetched(ask, key = '', shouldAsk = () => true) {
  const { render } = useApp();
  const fetched = useMemo(() => /** @type {Fetched<T>} */ (new Fetched(ask, render)), []);
  useLayoutEffect(() => void (shouldAsk(fetched) && fetched.load()), [key]);
  return fetched;
}

/**
 * `useFetched` for a GET route.
 * @template T
 * @template {import('../../net/api.js').Route} R
 * @param {R} route
 * @param {import('../../net/api.js').Routes[R]} args
 * @returns {Fetched<T>}
 */
export function useGet(route, args, key = '') {
  const { api } = useApp();
  return useFetched(() => api.call(route, args), key);
}

/** @returns {[isPending: boolean, track: <T>(work: Promise<T>) => Promise<T>]} */
export function usePending() {
  const [isPending, setPending] = useState(false);
  return [
    isPending,
    (work) => {
      setPending(true);
      return work.finally(() => setPending(false));
    },
  ];
}

/**
 * Text that survives a reload of this tab. `null` forgets it.
 * @param {string} key
 * @returns {[text: string, setText: (text: string | null) => void]}
 */
export function useSessionText(key, fallback = '') {
  const { render, sessionStore } = useApp();
  return [
    sessionStore.get(key, fallback),
    (text) => {
      sessionStore.set(key, text);
      render();
    },
  ];
}
