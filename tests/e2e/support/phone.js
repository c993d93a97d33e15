// A second Chromium as the phone: small, touched, and on an origin that is not a secure context.
import assert from 'node:assert/strict';
import { after, before } from 'node:test';
import { chromium } from 'playwright-core';
import { findChromium } from '../../simulator/index.js';
import { until } from './until.js';

const HOST = 'lan.test';

class Phone {
  /** Page errors, policy violations, dialogs and files that the relay lacks. */
  faults = [];
  /** The URL of every request. */
  fetched = [];

  async start(context) {
    await context.exposeFunction('reportViolation', (text) => this.faults.push(text));
    await context.addInitScript(() =>
      addEventListener('securitypolicyviolation', (event) =>
        window.reportViolation(`Violated ${event.violatedDirective}: ${event.blockedURI}`),
      ),
    );
    context.setDefaultTimeout(20_000);
    context.on('weberror', (failure) => this.faults.push(failure.error().stack));
    context.on('request', (request) => this.fetched.push(request.url()));
    context.on('response', (response) => response.status() === 404 && this.faults.push(response.url()));
    context.on('dialog', (dialog) => {
      this.faults.push(`A dialog opened: ${dialog.message()}`);
      return dialog.dismiss();
    });
    this.page = await context.newPage();
  }

  /** Opens one of the relay's URLs under the name that the phone's network has for it. */
  async open(relayUrl) {
    const url = new URL(relayUrl);
    url.hostname = HOST;
    await this.page.goto(url.href);
  }

  /** Resolves once something visible that fits `selector` has exactly this text, or matches it. */
  shows(selector, expected) {
    const fits = (text) => (expected instanceof RegExp ? expected.test(text) : text === expected);
    return until(
      async () => (await this.page.locator(`${selector}:visible`).allTextContents()).some(fits),
      async () => `No ${selector} with ${expected} in:\n${await this.page.innerText('body')}\n${this.faults}`,
    );
  }

  button(name) {
    return this.page.getByRole('button', { name, exact: true });
  }

  tap(name) {
    return this.button(name).tap();
  }

  async send(text) {
    await this.page.fill('#prompt', text);
    await this.tap('Send');
  }
}

/** Call inside a `describe`. The function that this returns gives a new phone with that URL open. */
export function usePhones() {
  let browser;
  before(async () => {
    browser = await chromium.launch({
      executablePath: findChromium(),
      args: [`--host-resolver-rules=MAP ${HOST} 127.0.0.1, MAP * ~NOTFOUND`, '--no-proxy-server'],
    });
  });
  after(() => browser.close());

  return async function openPhone(test, relayUrl) {
    const context = await browser.newContext({
      viewport: { width: 375, height: 667 },
      hasTouch: true,
      isMobile: true,
    });
    const phone = new Phone();
    test.after(async () => {
      await context.close();
      assert.deepEqual(phone.faults, []);
    });
    await phone.start(context);
    await phone.open(relayUrl);
    return phone;
  };
}
