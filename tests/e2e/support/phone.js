// A second Chromium as the phone: small, touched, and on an origin that is not a secure context.
import assert from 'node:assert/strict';
import { after, before } from 'node:test';
import { chromium } from 'playwright-core';
import { findChromium, findHeadlessChromium } from '../../fakes/cursor/index.js';
import { Network } from './phone-network.js';
import { useScenes } from './scene.js';
import { until } from './until.js';

const HOST = 'lan.test';

export const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };
export const DESKTOP = { viewport: { width: 1280, height: 800 } };

export const ANSWER = '[data-type=assistant]';
export const HUMAN = '[data-type=human] .bubble p';
export const STATUS = '.status-line';

export const clicksIn = async (win) =>
  (await win.clicks()).map(({ control, command }) => [control, command ?? null]);
export const sentTo = async (win) => (await win.prompts()).map(({ text }) => text);

export const launchOptions = () => ({
  executablePath: findChromium(),
  args: [
    `--host-resolver-rules=MAP ${HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`,
    '--no-proxy-server',
  ],
});

export const launchPhoneBrowser = () =>
  chromium.launch({ ...launchOptions(), executablePath: findHeadlessChromium() });

/** One of the relay's URLs, under the name that the phone's network has for it. */
export function onLan(relayUrl, host = HOST) {
  const url = new URL(relayUrl);
  url.hostname = host;
  return url.href;
}

export class Phone {
  /** Page errors, policy violations, dialogs and files that the relay lacks. */
  faults = [];
  /** The URL of every request. */
  fetched = [];

  async start(context, hasTouch) {
    this.hasTouch = hasTouch;
    await context.exposeFunction('reportViolation', (text) => this.faults.push(text));
    await context.addInitScript(() =>
      addEventListener('securitypolicyviolation', (event) =>
        window.reportViolation(`Violated ${event.violatedDirective}: ${event.blockedURI}`),
      ),
    );
    context.setDefaultTimeout(Number(process.env.TEST_TIMEOUT_MS ?? 20_000));
    context.on('weberror', (failure) => this.faults.push(failure.error().stack));
    context.on('request', (request) => this.fetched.push(request.url()));
    context.on('response', (response) => response.status() === 404 && this.faults.push(response.url()));
    context.on('dialog', (dialog) => {
      this.faults.push(`A dialog opened: ${dialog.message()}`);
      return dialog.dismiss();
    });
    this.page = await context.newPage();
  }

  /** The texts of all that is visible and fits `selector`. */
  texts(selector) {
    return this.page.locator(`${selector}:visible`).allTextContents();
  }

  /** Resolves once something visible that fits `selector` has exactly this text, or matches it. */
  shows(selector, expected) {
    const fits = (text) => (expected instanceof RegExp ? expected.test(text) : text === expected);
    return until(
      async () => (await this.texts(selector)).some(fits),
      async () => `No ${selector} with ${expected} in:\n${await this.page.innerText('body')}\n${this.faults}`,
    );
  }

  lacks(selector) {
    return until(
      async () => (await this.texts(selector)).length === 0,
      async () => `Still ${selector}: ${await this.texts(selector)}`,
    );
  }

  /** Like a user, this looks no further than an open sheet. */
  control(role, name) {
    return this.page.getByRole(role, { name, exact: true }).and(this.page.locator(':not([inert] *)'));
  }

  button(name) {
    return this.control('button', name);
  }

  /** Takes a button's name, or a locator. */
  tap(target) {
    const locator = target.tap ? target : this.button(target);
    return this.hasTouch ? locator.tap() : locator.click();
  }

  follow(name) {
    return this.tap(this.control('link', name));
  }

  async send(text) {
    await this.page.fill('#prompt', text);
    await this.tap('Send');
  }

  draftIs(text) {
    const draft = () => this.page.inputValue('#prompt');
    return until(async () => (await draft()) === text, draft);
  }

  /** Headless pages are never hidden, so this only tells the page so. */
  setHidden(hidden) {
    return this.page.evaluate((value) => {
      Object.defineProperty(document, 'hidden', { value, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    }, hidden);
  }

  /** Resolves once the page has drawn whatever it has been told so far. */
  drawn() {
    return this.page.evaluate(
      () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
    );
  }
}

/** Call inside a `describe`. Gives a function that opens a phone on one of the relay's URLs. */
export function usePhoneBrowser() {
  let browser;
  before(async () => (browser = await launchPhoneBrowser()));
  after(() => browser.close());

  async function openPhone(test, relayUrl, { device = PHONE, host, beforeLoad } = {}) {
    const context = await browser.newContext(device);
    const phone = new Phone();
    test.after(async () => {
      await context.close();
      assert.deepEqual(phone.faults, []);
    });
    await phone.start(context, device.hasTouch);
    await beforeLoad?.(phone.page);
    await phone.page.goto(onLan(relayUrl, host));
    return phone;
  }

  return openPhone;
}

/**
 * Call inside a `describe`. `pairedPhone` opens a scene and a phone that shows its chat. Besides the scene's
 * options it takes `device`, `host`, `beforeLoad(page)`, and `flaky` for a `network` between phone and relay.
 */
export function usePhones() {
  const openScene = useScenes();
  const openPhone = usePhoneBrowser();

  async function pairedPhone(test, { device, host, beforeLoad, flaky, ...options } = {}) {
    const scene = await openScene(test, options);
    const url = new URL(scene.relay.pairingUrl);
    const network = flaky ? await new Network(url.port).start() : undefined;
    test.after(() => network?.close());
    url.port = network?.port ?? url.port;
    const phone = await openPhone(test, url, { device, host, beforeLoad });
    await phone.shows('.composer .pill', /./);
    return { ...scene, network, phone, page: phone.page };
  }

  return { openScene, openPhone, pairedPhone };
}
