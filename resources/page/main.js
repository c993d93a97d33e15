// Runs inside Cursor, in an isolated world: Cursor's own scripts can neither see it nor call the relay.
import { answerCard, stopAgent } from './clicks.js';
import { Keyboard } from './keyboard.js';
import { PromptInput } from './prompt-input.js';
import { learn } from './vocabulary.js';
import { Watcher } from './watcher.js';

/** @type {Record<string, any>} */
const world = globalThis;

/**
 * Sets `cursorRemote`, whose methods the relay calls, and reports everything on screen.
 * @param {object} options
 * @param {import('./vocabulary.js').Vocabulary} options.vocabulary
 * @param {string} options.binding The function that reaches the relay.
 * @param {string} options.session Tells this installation's reports from an earlier one's.
 * @param {number} options.leaseMs How long to keep watching for a relay that has gone quiet.
 */
export function install({ vocabulary, binding, session, leaseMs }) {
  world.cursorRemote?.dispose();
  learn(vocabulary);
  let reports = 0;
  let lastHeardAt = performance.now();

  const dispose = () => {
    watcher.dispose();
    keyboard.dispose();
    delete world.cursorRemote;
  };
  // A relay that was killed cannot clean up, and timers stall, so the next event does it.
  const isRelayThere = () => {
    const isThere = performance.now() - lastHeardAt < leaseMs;
    if (!isThere) dispose();
    return isThere;
  };
  /** @param {string} members */
  const send = (members) => world[binding](`{"session":"${session}","number":${++reports},${members}}`);

  const watcher = new Watcher(send, () => {
    try {
      if (!isRelayThere()) return;
      keyboard.recheck();
      watcher.report();
    } catch {
      // Half-read state cannot be trusted. The relay's next call fails, and it installs us again.
      dispose();
    }
  });
  const keyboard = new Keyboard(isRelayThere);
  const input = new PromptInput(watcher, keyboard);

  world.cursorRemote = {
    dispose,
    reconcile() {
      lastHeardAt = performance.now();
      watcher.reconcile();
      return reports;
    },
    /** @param {{chat: string} & import('./clicks.js').ShownCard} shown */
    answer(shown) {
      const chat = watcher.current(shown.chat);
      return chat ? answerCard(chat, shown) : 'gone';
    },
    /** @param {string} key */
    stop(key) {
      const chat = watcher.current(key);
      return chat ? stopAgent(chat) : 'gone';
    },
    holdInput: input.hold.bind(input),
    lookAtInput: input.look.bind(input),
    announceKeystroke: input.announce.bind(input),
    releaseInput: input.release.bind(input),
  };
  watcher.reconcile();
}
