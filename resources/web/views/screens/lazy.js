import { hrefs } from '../../state/router.js';
import { screenFrame, topBar } from '../frame.js';
import { el } from '../common/dom.js';
import { iconButton } from '../common/icons.js';
import { blankSlate } from '../common/parts.js';

/** @import {View} from '../common/dom.js' */
/** @import {Screen} from '../shell.js' */

/**
 * A screen that is of no use without the relay, so its code can wait until it is opened.
 * @param {() => Promise<Screen>} load
 * @returns {Screen}
 */
export function lazyScreen(load) {
  /** @type {Screen | undefined} */
  let loaded;
  return (app, route) => {
    if (loaded) return loaded(app, route);
    let hasFailed = false;
    let isAsked = false;
    const top = topBar(app, { before: iconButton('back', 'Back', () => app.router.back(hrefs.inbox)) });
    // A browser remembers a failed import until the page is loaded again.
    const blank = blankSlate('alert', () => location.reload());
    const frame = screenFrame(app, { bar: [top.node], content: [blank.node] });
    const node = el('div', 'stage', frame.node);
    /** @type {View | undefined} */
    let screen;

    async function fetchCode() {
      isAsked = true;
      try {
        loaded = await load();
      } catch {
        hasFailed = true;
      }
      app.render();
    }

    return {
      node,
      update() {
        const { link } = app.connection;
        if (!isAsked && link === 'online') fetchCode();
        if (loaded && !screen) node.replaceChildren((screen = loaded(app, route)).node);
        if (screen) return screen.update();
        top.update({ title: 'CursorRemote' });
        frame.update();
        if (hasFailed)
          blank.update({ title: 'This screen could not be loaded', canRetry: link === 'online' });
        else if (link === 'offline') blank.update({ title: 'This will load once your computer answers' });
        else blank.update({ title: '', isLoading: true });
      },
    };
  };
}
