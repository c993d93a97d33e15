import { hrefs } from './router.js';

/** @typedef {{label: string, accept: () => void, decline: () => void}} Offer */
/** @typedef {{id: string, tone: 'bad' | 'warn', text: string, link?: {label: string, href: string}, offer?: Offer}} Notice */

const CONFIRMATION_MS = 2000;

/** What the page has to tell the user, whichever screen is open. */
export class Notices {
  /** @type {Notice[]} These stay until dismissed. */
  list = [];
  /** This passes by itself. */
  confirmation = '';
  #timer = 0;
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** @param {string} text */
  confirm(text) {
    this.confirmation = text;
    clearTimeout(this.#timer);
    if (text) this.#timer = setTimeout(() => this.confirm(''), CONFIRMATION_MS);
    this.#onChange();
  }

  fail(text = 'That did not work.') {
    this.confirm('');
    this.#post({ id: 'failure', tone: 'bad', text });
  }

  failOffline() {
    this.fail('That needs your computer, which cannot be reached now.');
  }

  clearFailure() {
    this.dismiss('failure');
  }

  /**
   * @param {string} id
   * @param {string} name
   */
  devicePaired(id, name) {
    const link = { label: 'See devices', href: hrefs.devices };
    this.#post({ id: `paired ${id}`, tone: 'warn', text: `A new device has paired: “${name}”.`, link });
  }

  /** @param {import('../types.js').Alert} alert A message from an agent, or news of some. */
  message({ title, body, link }) {
    this.#post({
      id: 'message',
      tone: 'warn',
      text: `${title}. ${body}`,
      link: { label: 'Activity', href: link },
    });
  }

  /** @param {string} url Not made a link: this device's pairing does not hold there. */
  addressChanged(url) {
    const text =
      `Your computer’s address has changed to ${url.split('#')[0]}. ` +
      'To pair again, choose “Pair a phone” in CursorRemote’s menu there and scan the new QR code.';
    this.#post({ id: 'address', tone: 'warn', text });
  }

  /**
   * @param {string} url
   * @param {Omit<Offer, 'label'>} answers
   */
  offerMove(url, answers) {
    const text = `Your computer is now also at ${url}, which is encrypted and can notify you.`;
    this.#post({ id: 'address', tone: 'warn', text, offer: { label: 'Move to HTTPS', ...answers } });
  }

  /** @param {string} id */
  dismiss(id) {
    this.list = this.list.filter((notice) => notice.id !== id);
    this.#onChange();
  }

  /** @param {Notice} notice */
  #post(notice) {
    this.dismiss(notice.id);
    this.list.push(notice);
  }
}
