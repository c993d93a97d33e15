// Runs inside Cursor, in an isolated world: Cursor's own scripts can neither see it nor call the relay.
import {
  expandJobs,
  findButton,
  openTab,
  pressButton,
  startNewChat,
  stopAgent,
  turnToOption,
} from './act/clicks.js';
import { Keyboard } from './act/keyboard.js';
import { Menu } from './act/menu.js';
import { Pointer } from './act/pointer.js';
import { Presence } from './act/presence.js';
import { PromptInput, promptInputOf } from './act/prompt-input.js';
import { looksBusy } from './read/busy.js';
import { css, learn } from './vocabulary.js';
import { describeScroll, scrollToEnd } from './watch/scroll.js';
import { Watcher } from './watch/watcher.js';

/** @typedef {import('./watch/chat.js').Chat} Chat */
/** @typedef {{chat: string} & import('./act/clicks.js').Shown} Shown */

/** @type {Record<string, any>} */
const world = globalThis;

/**
 * Sets `cursorRemote`, whose methods the relay calls, and reports everything on screen.
 * @param {object} options
 * @param {import('./vocabulary.js').Vocabulary[]} options.vocabularies The first valid one is used.
 * @param {string} options.binding The function that reaches the relay.
 * @param {string} options.instance The same for every run of one relay, and for no other relay.
 * @param {string} options.session Tells this installation's reports from an earlier one's.
 * @param {number} options.leaseMs How long to keep watching for a relay that has gone quiet.
 */
export function install({ vocabularies, binding, instance, session, leaseMs }) {
  // An earlier run of this relay may have left its script in another world.
  dispatchEvent(new Event(instance));
  const invalidEntry = learn(vocabularies);
  const listening = new AbortController();
  let reports = 0;
  let lastHeardAt = performance.now();

  const dispose = () => {
    watcher.dispose();
    keyboard.expect(null);
    listening.abort();
    delete world.cursorRemote;
  };
  // A relay that was killed cannot clean up, and timers stall, so the next event does it.
  const isRelayThere = () => {
    const isThere = performance.now() - lastHeardAt < leaseMs;
    if (!isThere) dispose();
    return isThere;
  };
  /** @type {(type: string, handle: (event: any) => void, passive?: boolean) => void} */
  const listen = (type, handle, passive = false) =>
    addEventListener(type, (event) => event.isTrusted && isRelayThere() && handle(event), {
      capture: true,
      passive,
      signal: listening.signal,
    });

  addEventListener(instance, dispose, { signal: listening.signal });

  const presence = new Presence();
  const keyboard = new Keyboard(presence, listen);
  const pointer = new Pointer(presence, listen);
  const input = new PromptInput(keyboard, presence);
  const menu = new Menu(pointer, keyboard);
  const watcher = new Watcher(
    (members) => world[binding](`{"session":"${session}","number":${++reports},${members}}`),
    () => {
      try {
        if (!isRelayThere()) return;
        keyboard.recheck();
        watcher.report();
      } catch {
        // Half-read state cannot be trusted. The relay's next call fails, and it installs us again.
        dispose();
      }
    },
    () => ({ isHidden: document.hidden, title: document.title, invalidEntry }),
  );

  /**
   * @template {{chat: string}} Argument
   * @param {(chat: Chat, argument: Argument) => unknown} act
   */
  const inChat = (act) => (/** @type {Argument} */ argument) => {
    const chat = watcher.current(argument.chat);
    return chat ? act(chat, argument) : 'gone';
  };
  /** @param {Shown} shown */
  const textBoxOf = (shown) => (/** @type {Chat} */ chat) => {
    const option = findButton(chat, shown);
    return typeof option === 'string'
      ? null
      : /** @type {HTMLElement | null} */ (option.element.querySelector(css('question.field')));
  };

  world.cursorRemote = {
    reconcile() {
      lastHeardAt = performance.now();
      watcher.reconcileIfDue();
      return { reports, isTyping: presence.isTyping, untouchedMs: presence.untouchedMs };
    },
    refresh: () => watcher.reconcile(),
    isTyping: () => presence.isTyping,
    looksBusy: inChat(looksBusy),

    answer: inChat((chat, /** @type {Shown} */ shown) => pressButton(chat, shown, pointer)),
    turnToOption: inChat((chat, /** @type {Shown} */ shown) => turnToOption(chat, shown)),
    stop: inChat(stopAgent),
    expandJobs: inChat(expandJobs),
    openTab: (/** @type {Parameters<typeof openTab>[0]} */ tab) => openTab(tab, pointer),
    startNewChat,
    finishClick: () => pointer.finish(),

    scrollToEnd: inChat(scrollToEnd),
    describeScroll: inChat((chat) => describeScroll(chat, pointer)),

    openMenu: inChat((chat, /** @type {import('./act/menu.js').Which} */ which) => menu.open(chat, which)),
    readMenu: menu.read.bind(menu),
    pressMenuTrigger: menu.aimAtTrigger.bind(menu),
    pressMenuRow: menu.aimAtRow.bind(menu),
    pressModePill: menu.aimAtModePill.bind(menu),
    announceEscape: menu.announceEscape.bind(menu),
    releaseMenu: menu.release.bind(menu),

    holdInput: (/** @type {{chat: string}} */ { chat }) => input.hold(watcher.current(chat), promptInputOf),
    holdTextBox: (/** @type {Shown} */ shown) => input.hold(watcher.current(shown.chat), textBoxOf(shown)),
    lookAtInput: input.look.bind(input),
    announceKeystroke: input.announce.bind(input),
    attachImage: input.attach.bind(input),
    releaseInput: input.release.bind(input),
  };
  watcher.reconcile();
}
