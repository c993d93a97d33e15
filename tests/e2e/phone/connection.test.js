// Pairing, devices, and each way in which the link to Cursor can break.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { ANSWER, HUMAN, onLan, sentTo, STATUS, usePhones } from '../support/phone.js';
import { EventInjector } from '../support/phone-network.js';
import { scanQrCode } from '../support/qr.js';
import { until } from '../support/until.js';

const devicesOf = async (relay) => JSON.parse((await relay.cli('devices', '--json')).stdout);

describe('the phone’s connection', () => {
  const { openScene, openPhone, pairedPhone } = usePhones();

  it('pairs by the QR code, which then turns away a second phone but not the first', async (test) => {
    const { relay } = await openScene(test, { chat: { id: 'cart', title: 'Fix the cart' } });
    const phone = await openPhone(test, scanQrCode(relay.output));
    await phone.shows('h1', 'Fix the cart');
    assert.doesNotMatch(phone.page.url(), /pair/);
    assert.deepEqual(await phone.page.context().cookies(), []);

    const second = await openPhone(test, relay.pairingUrl);
    await second.shows('#pair-error', /wrong, used or expired/);
    await second.shows('h1', 'Not paired');
    await phone.page.goto('about:blank');
    await phone.page.goto(onLan(relay.pairingUrl));
    await phone.shows(STATUS, 'Idle');
    assert.equal((await devicesOf(relay)).length, 2);
  });

  it('says "Not paired" once revoked, holds no more of the chat, and pairs again by typing', async (test) => {
    const { win, relay, phone, page, deviceId } = await pairedPhone(test);
    await win.addAssistant('For paired eyes');
    await phone.shows(ANSWER, 'For paired eyes');
    await phone.follow('Inbox');
    const { id } = (await devicesOf(relay)).find((device) => device.id !== deviceId);
    await relay.cli('devices', 'revoke', id);
    await phone.shows('h1', 'Not paired');
    assert.doesNotMatch(await page.content(), /For paired eyes/);
    await page.reload();
    await phone.shows('.pair', /^Not paired.*Pair a phone.*cursor-remote-cli pair$/);

    await page.fill('#pair-code', (await relay.newCode()).code.toLowerCase());
    await phone.tap('Pair');
    await phone.shows('.row-line', 'For paired eyes');
  });

  it('announces a new device, which it can revoke, and a new address', async (test) => {
    const injector = new EventInjector();
    const { relay, phone, page } = await pairedPhone(test, { beforeLoad: injector.install });
    await relay.pair('Stranger');
    await phone.shows('.notice', /A new device has paired: “Stranger”/);
    await phone.follow('See devices');
    await phone.shows('.device', /This device/);
    await phone.tap(page.locator('.device', { hasText: 'Stranger' }).getByRole('button', { name: 'Revoke' }));
    await phone.tap('Revoke');
    await phone.lacks('.device:has-text("Stranger")');
    assert.equal((await devicesOf(relay)).length, 2);

    injector.emit('address:changed', { url: 'http://192.0.2.7:4000/' });
    await phone.shows('.notice', /address has changed to http:\/\/192\.0\.2\.7:4000.*new QR code/);
  });

  it('tells devices of one name apart, renames them, and follows changes made elsewhere', async (test) => {
    const { relay, phone, page } = await pairedPhone(test);
    const twins = [await relay.pair('Twin'), await relay.pair('Twin')];
    await page.evaluate(() => (location.hash = '#/devices'));
    await phone.tap(page.locator('.device', { hasText: 'Twin 2' }).getByRole('button', { name: 'Rename' }));
    await page.getByLabel('Name', { exact: true }).fill('Tablet');
    await phone.tap('Save');
    await phone.shows('.device .row-title', 'Tablet');
    await relay.cli('devices', 'rename', twins[0].deviceId, 'Old', 'phone');
    await phone.shows('.device .row-title', 'Old phone');
    assert.match((await relay.cli('devices', 'rename', 'absent', 'Name')).stderr, /No paired device/);
    await relay.cli('devices', 'revoke', twins[0].deviceId);
    await phone.lacks('.device:has-text("Old phone")');

    await page.evaluate(() => (location.hash = '#/alerts'));
    const quietHours = phone.control('switch', 'Quiet hours');
    await quietHours.waitFor();
    await relay.api(twins[1].token, 'POST', '/api/alerts/settings', {
      name: 'quietHours',
      value: '23:15-06:00',
    });
    const showsTheHours = async () =>
      (await page.getByLabel('From').isVisible()) && (await page.getByLabel('From').inputValue()) === '23:15';
    await until(showsTheHours);
    await phone.tap(quietHours);
    await page.getByLabel('From').waitFor({ state: 'hidden' });
    await phone.tap(quietHours);
    await until(showsTheHours);
  });

  it('keeps the code of a link whose request was lost, for another try', async (test) => {
    const { relay } = await openScene(test, { chat: { title: 'Fix the cart' } });
    const beforeLoad = (page) => page.route('**/api/pair', (route) => route.abort(), { times: 1 });
    const phone = await openPhone(test, relay.pairingUrl, { beforeLoad });
    await phone.shows('#pair-error', /./);
    await phone.tap('Pair');
    await phone.shows('h1', 'Fix the cart');
  });

  it('announces a device that paired while the page was closed, once', async (test) => {
    const { relay, phone, page } = await pairedPhone(test);
    const address = page.url();
    await page.goto('about:blank');
    await relay.pair('Latecomer');
    await page.goto(address);
    await phone.shows('.notice', /A new device has paired: “Latecomer”/);

    await page.goto('about:blank');
    await relay.pair('Another');
    await page.goto(address);
    await phone.shows('.notice', /“Another”/);
    assert.equal(await page.locator('.notice').count(), 1);
  });

  it('tells a closed Cursor from an unreachable computer, with ages, and recovers', async (test) => {
    const { relay, tap, phone, page, openWindow } = await pairedPhone(test, { tapped: true });
    const win = await openWindow({ project: 'api', chat: { id: 'deploy', title: 'Deploy' } });
    await win.addAssistant('Before');
    await phone.follow('api');
    await phone.shows(ANSWER, 'Before');

    tap.setUp(false);
    await phone.shows(STATUS, 'Cursor is closed');
    await phone.shows('.banner', /^Last seen just now, at \d/);
    await relay.stop('SIGKILL');
    await phone.shows(STATUS, 'Cannot reach your computer');
    await phone.control('img', 'Disconnected').waitFor();
    await page.clock.setFixedTime(Date.now() + 5 * 60_000);
    await phone.send('Written while away');
    await phone.shows('.receipt', 'Waiting for a connection');
    await phone.shows('.banner', /^Last seen 5 min ago/);
    await phone.shows(ANSWER, 'Before');
    await phone.send('Thought better of');
    await phone.tap(phone.button('Edit').nth(1));
    await phone.draftIs('Thought better of');

    // This relay lists the chat only after the phone is back.
    await win.addAssistant('Meanwhile');
    await relay.start();
    await phone.shows(STATUS, 'Cursor is closed');
    tap.setUp(true);
    await phone.shows(ANSWER, 'Meanwhile');
    await phone.shows(HUMAN, 'Written while away');
    await phone.control('img', 'Connected').waitFor();
    assert.deepEqual(await sentTo(win), ['Written while away']);
  });

  it('on waking, is marked as old until it is current, with no duplicates', async (test) => {
    const { win, phone, client, network } = await pairedPhone(test, { flaky: true });
    const texts = ['Before', 'One', 'Two', 'Three', 'Four', 'Five'];
    await win.addAssistant(texts[0]);
    await phone.shows(ANSWER, texts[0]);
    await phone.setHidden(true);
    network.stall();
    for (const text of texts.slice(1)) await win.addAssistant(text);
    await win.askToRun('make');
    await client.request('make');

    await phone.setHidden(false);
    await phone.shows(STATUS, 'Reconnecting… Updated just now');
    await phone.control('img', 'Reconnecting').waitFor();
    await phone.setHidden(true);
    network.replace();
    await phone.setHidden(false);
    await phone.shows('.dock .command', 'make');
    await phone.shows(STATUS, 'Needs approval');
    assert.deepEqual(await phone.texts(ANSWER), texts);
  });

  it('says that a sheet is loading, and drops it if the user has moved on', async (test) => {
    const { phone, page } = await pairedPhone(test);
    let release;
    const released = new Promise((resolve) => (release = resolve));
    await page.route('**/menu-*.js', (route) => released.then(() => route.continue()));
    await phone.tap('More');
    await phone.shows('.toast', 'Loading…');
    await phone.follow('Inbox');
    await phone.shows('h1', 'Inbox');
    release();
    const chunk = phone.fetched.find((url) => url.includes('/menu-'));
    await page.evaluate((url) => import(url).then(() => {}), chunk);
    await phone.drawn();
    assert.deepEqual(await phone.texts('.sheet'), []);
  });

  it('offers a picture of a chat that it cannot read', async (test) => {
    const { win, phone, page } = await pairedPhone(test);
    await win.addAssistant('Some words');
    await win.configure({ unknownMarkup: true });
    await phone.shows(STATUS, 'Cannot read this chat');
    await phone.tap('Picture of Cursor');
    assert.ok(
      await page.getByAltText('Cursor’s window').evaluate(async (image) => {
        while (!image.src) await new Promise(requestAnimationFrame);
        await image.decode();
        return image.naturalWidth > 100;
      }),
    );
  });
});
