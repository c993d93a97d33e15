import { options, render } from 'preact';
import { ScrollAnchor } from './chat/scroll-anchor.js';
import { disarmMoved, watchArmedButtons } from './common/arming.js';
import { AppContext } from './common/hooks.js';
import { SheetLayer } from './common/sheet.jsx';
import { fitViewport } from './common/viewport.js';
import { NoticeBar } from './notice-bar.jsx';
import { ChatScreen } from './screens/chat.jsx';
import { LazyScreen } from './screens/lazy.jsx';
import { PairScreen } from './screens/pair.jsx';

/** @import {App} from '../types.js' */

/**
 * @param {App} app
 * @returns {() => void} Brings the page up to date.
 */
export function mountPage(app) {
  const anchor = new ScrollAnchor(app.render);
  // A component's own state also waits for the frame, so that no change escapes the anchoring and the arming.
  let renderPending = () => {};
  options.debounceRendering = (flush) => {
    renderPending = flush;
    app.render();
  };
  document.body.replaceChildren();
  watchArmedButtons();
  fitViewport(app.render);

  return () => {
    if (app.connection.link === 'unpaired') app.sheets.close();
    anchor.around(() => {
      render(<Page app={app} anchor={anchor} />, document.body);
      renderPending();
    });
    disarmMoved();
  };
}

/** @param {{app: App, anchor: ScrollAnchor}} props */
function Page({ app, anchor }) {
  const { route } = app.router;
  const isPaired = app.connection.link !== 'unpaired';
  const isOther = isPaired && route.screen !== 'chat';
  return (
    <AppContext.Provider value={app}>
      <NoticeBar />
      <div class="stage" inert={app.sheets.current !== undefined}>
        {!isPaired && <PairScreen />}
        {/* Only ever hidden, so that the reader finds their place again. Unpaired, it renders to drop the chat. */}
        <ChatScreen anchor={anchor} isHidden={!isPaired || isOther} isFrozen={isOther} />
        {isOther && <LazyScreen key={JSON.stringify(route)} route={route} />}
      </div>
      <SheetLayer />
    </AppContext.Provider>
  );
}
