// A Cursor whose cards come, change and go, whose pages reload, and which is killed.
import { randomUUID } from 'node:crypto';
import { launchCursor } from '../fakes/cursor/index.js';
import { ClickLedger } from './click-ledger.js';

const GENERATIONS = { shop: 'G2', blog: 'G4' };
const CARDS_A_WINDOW = 3;
const MANNERS = [{}, {}, {}, { delayMs: 80 }, { ignoreClicks: true }];

export class RestlessCursor {
  moves = { tap: 30, repeat: 10, prompt: 3, raiseCard: 22, changeCard: 6, redrawCard: 4, answerAtDesk: 2 };
  mishaps = ['stall', 'killRelay', 'reload', 'stall', 'killRelay', 'killCursor'];
  maxPauseMs = 16;
  ledger = new ClickLedger();
  /** By project. */
  chatIds = Object.fromEntries(Object.keys(GENERATIONS).map((project) => [project, randomUUID()]));
  #desks = [];
  #commands = 0;

  constructor(dice) {
    this.dice = dice;
  }

  async start(relay) {
    await this.#launch();
    relay.env.CDP_URL = this.cursor.cdpUrl;
  }

  close() {
    return this.cursor?.close();
  }

  async #launch() {
    this.cursor = await launchCursor({ port: this.cursor?.port });
    this.#desks = [];
    for (const [project, generation] of Object.entries(GENERATIONS)) {
      const chat = { id: this.chatIds[project], title: 'Work' };
      const win = await this.cursor.openWindow({ project, generation, chat });
      this.ledger.watch(win);
      this.#desks.push({ win, cards: [] });
    }
  }

  async raiseCard() {
    const { win, cards } = this.dice.pick(this.#desks);
    if (cards.length === CARDS_A_WINDOW) await win.removeRow(cards.shift());
    cards.push(await win.askToRun(this.#newCommand(), this.dice.pick(MANNERS)));
  }

  changeCard() {
    return this.#withCard((win, card) => win.updateCard(card, { command: this.#newCommand() }));
  }

  redrawCard() {
    return this.#withCard((win, card) => win.redraw(card));
  }

  answerAtDesk() {
    return this.#withCard((win, card) => win.resolveCard(card, this.dice.pick(['run', 'skip'])));
  }

  reload() {
    return this.dice.pick(this.#desks).win.reload();
  }

  async killCursor() {
    // Frozen first, or the record would lack what happened in the last instant.
    for (const { win } of this.#desks) await win.freeze();
    process.kill(this.cursor.pid, 'SIGKILL');
    await this.cursor.close();
    await this.#launch();
  }

  /** Resolves when the ledger has all that has happened. */
  async flush() {
    for (const { win } of this.#desks) await win.clicks();
  }

  /** A killed relay can leave its words in the input, where they hold up later prompts until a user acts. */
  async unblock(outbox) {
    const isOurs = (draft) => draft && outbox.some((entry) => entry.draft === draft);
    for (const { win } of this.#desks) if (isOurs(await win.draft())) await win.setDraft('');
  }

  #withCard(act) {
    const { win, cards } = this.dice.pick(this.#desks);
    return cards.length > 0 && act(win, this.dice.pick(cards));
  }

  #newCommand() {
    return `make step${++this.#commands}`;
  }
}
