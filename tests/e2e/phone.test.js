import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { usePhones } from './support/phone.js';
import { scanQrCode } from './support/qr.js';
import { useScenes } from './support/scene.js';
import { until } from './support/until.js';

const ANSWER = '[data-type=assistant]';
const HUMAN = '[data-type=human] p';

const clicksIn = async (win) =>
  (await win.clicks()).map(({ control, command }) => [control, command ?? null]);
const sent = async (win) => (await win.prompts()).map(({ text }) => text);
const devicesOf = async (relay) => JSON.parse((await relay.cli('devices', '--json')).stdout);

describe('the phone page', () => {
  const openScene = useScenes();
  const openPhone = usePhones();

  async function pairedPhone(test, options) {
    const scene = await openScene(test, options);
    const phone = await openPhone(test, scene.relay.pairingUrl);
    await phone.shows('#status', 'Idle');
    return { ...scene, phone };
  }

  it('pairs by the QR code, watches an answer stream, runs a command and sends a prompt', async (test) => {
    const { win, relay } = await openScene(test, { chat: { id: 'cart', title: 'Fix the cart' } });
    await win.addHuman('Why is the total wrong?');
    const scanned = scanQrCode(relay.output);
    assert.equal(scanned, relay.pairingUrl);

    const phone = await openPhone(test, scanned);
    const { page } = phone;
    await phone.shows('#title', 'Fix the cart · shop');
    await phone.shows(HUMAN, 'Why is the total wrong?');
    assert.deepEqual(await page.evaluate(() => [isSecureContext, location.hash]), [false, '']);

    await win.setBusy(true);
    const answer = await win.addAssistant('The tax');
    await phone.shows(ANSWER, 'The tax');
    await win.appendText(answer, ' is added **twice**.');
    await phone.shows(`${ANSWER} strong`, 'twice');
    await win.appendText(answer, '\n\n```js:cart.js\nconst total = net + tax;\n```\n\nLet me check.');
    await phone.shows(ANSWER, /is added twice\.\s*cart\.js\s*const total = net \+ tax;\s*Let me check\./);

    await win.askToRun('npm test -- cart', { always: true });
    await phone.shows('.command', 'npm test -- cart');
    await phone.shows('#status', 'Needs approval');
    await phone.tap('Run');
    await phone.shows('[data-type=tool]', 'npm test -- cart');
    await win.setBusy(false);
    await phone.shows('#status', 'Idle');

    const lines = ['Now fix "it" 🛒', '  然后 run the tests'];
    await page.tap('#prompt');
    await page.keyboard.insertText(lines[0]);
    await page.keyboard.press('Enter');
    await page.keyboard.insertText(lines[1]);
    await phone.tap('Send');
    await phone.shows(HUMAN, lines.join('\n'));
    await page.locator('.entry').waitFor({ state: 'detached' });
    assert.equal(await page.inputValue('#prompt'), '');
    assert.deepEqual(await sent(win), [lines.join('\n')]);
    assert.deepEqual(await clicksIn(win), [['run', 'npm test -- cart']]);
    assert.equal(await win.strayInput(), '');

    await page.reload();
    await phone.shows(HUMAN, lines.join('\n'));
    assert.deepEqual(await page.context().cookies(), []);
  });

  it('skips a command and stops the agent', async (test) => {
    const { win, phone } = await pairedPhone(test);
    await win.askToRun('rm -rf build');
    await phone.tap('Skip');
    await phone.shows('#status', 'Idle');
    await win.setBusy(true);
    await phone.tap('Stop');
    await phone.button('Stop').waitFor({ state: 'hidden' });
    assert.deepEqual(await clicksIn(win), [
      ['skip', 'rm -rf build'],
      ['stop', null],
    ]);
  });

  it('answers a questionnaire and approves an MCP call', async (test) => {
    const { win, phone } = await pairedPhone(test);
    await win.askQuestions([
      { text: 'Which database?', options: ['SQLite', 'Postgres'] },
      { text: 'Which port?', options: ['80'], other: true },
    ]);
    await phone.page.locator('.option', { hasText: 'Postgres' }).tap();
    await phone.shows('.option[aria-pressed=true]', /Postgres$/);
    assert.equal(await phone.button('Continue').isDisabled(), true);
    await phone.page.getByLabel('Your own answer').fill('8080');
    await phone.tap('Save');
    await phone.shows('.option[aria-pressed=true]', /: 8080$/);
    await phone.tap('Continue');
    await phone.shows('#status', 'Idle');
    assert.deepEqual((await win.answers())[0].answers, [['Postgres'], ['8080']]);

    await win.askOther('mcp');
    await phone.shows('#messages .request .command', /create_issue/);
    assert.equal(await phone.page.locator('.request').count(), 1);
    await phone.tap('Run');
    await phone.shows('.tool-line', /create_issue/);
    assert.deepEqual((await clicksIn(win)).at(-1), ['run', null]);
  });

  it('shows a desktop draft, which survives "Send anyway"', async (test) => {
    const { win, phone } = await pairedPhone(test);
    await win.setDraft('Half a\nthought');
    await phone.send('From the phone');
    await phone.shows('.entry .quote', 'Half a\nthought');
    assert.deepEqual(await sent(win), []);
    await phone.tap('Send anyway');
    await phone.shows(HUMAN, 'From the phone');
    await until(async () => (await win.draft()) === 'Half a\nthought');
    assert.deepEqual(await sent(win), ['From the phone']);
  });

  it('keeps script and markup as text, and runs and fetches none of it', async (test) => {
    const markup = '<img src="/planted" onerror="window.ran=1"><script>window.ran=1</script>';
    const { win, phone } = await pairedPhone(test, { chat: { id: 'odd', title: markup } });
    await win.addAssistantHtml(
      `<p onclick="window.ran=1" style="background:url(/planted)">Live markup</p>${markup}` +
        '<a href="javascript:window.ran=1">A link</a><iframe src="/planted"></iframe>' +
        '<link rel="stylesheet" href="/planted"><style>@import "/planted";</style>' +
        '<svg onload="window.ran=1"><image href="/planted"/></svg><video poster="/planted"></video>' +
        '<form action="/planted"><button id="send">Go</button></form>',
    );
    await win.addAssistant(`Quoted: \`${markup}\`\n\n\`\`\`html\n${markup}\n\`\`\``);
    await win.addTool({ action: 'Read', details: markup });
    await phone.send(markup);
    await phone.shows(HUMAN, markup);
    await win.askToRun(`echo '${markup}'`);

    await phone.shows('.command', `echo '${markup}'`);
    await phone.shows('#title', `${markup} · shop`);
    await phone.shows(`${ANSWER} p code`, markup);
    await phone.shows('.code-block code', markup);
    await phone.shows('[data-type=tool]', `Read ${markup}`);
    const { page } = phone;
    await page.getByText('Live markup').tap();
    await page.getByText('A link').tap();

    const live = ':is(img, script, iframe, link, style, svg, video, form, [onclick], [href^=javascript])';
    assert.equal(await page.locator(`#chat-screen ${live}, ${ANSWER} :is([style], [id])`).count(), 0);
    assert.equal(await page.evaluate(() => window.ran), undefined);
    assert.doesNotMatch(phone.fetched.join('\n'), /planted/);
    assert.deepEqual(await sent(win), [markup]);
  });

  it('says "Not paired" once revoked, shows no more of the chat, and pairs again by typing', async (test) => {
    const { win, relay, phone, deviceId } = await pairedPhone(test);
    await win.addAssistant('For paired eyes');
    await phone.shows(ANSWER, 'For paired eyes');
    const { id } = (await devicesOf(relay)).find((device) => device.id !== deviceId);
    await relay.cli('devices', 'revoke', id);
    await phone.shows('h1', 'Not paired');
    assert.doesNotMatch(await phone.page.content(), /For paired eyes/);
    await phone.page.reload();
    await phone.shows('h1', 'Not paired');

    await phone.page.fill('#pair-code', (await relay.newCode()).code.toLowerCase());
    await phone.tap('Pair');
    await phone.shows(ANSWER, 'For paired eyes');
  });

  it('turns away a second phone with a used code, but not the first', async (test) => {
    const { relay, phone } = await pairedPhone(test);
    const second = await openPhone(test, relay.pairingUrl);
    await second.shows('#pair-error', /wrong, used or expired/);
    await second.shows('h1', 'Not paired');

    await phone.page.goto('about:blank');
    await phone.open(relay.pairingUrl);
    await phone.shows('#status', 'Idle');
    assert.equal((await devicesOf(relay)).length, 2);
  });

  it('tells a relay that is gone from a Cursor that is gone, and recovers from both', async (test) => {
    const { win, relay, tap, phone } = await pairedPhone(test, { tapped: true });
    await win.addAssistant('Before');
    await phone.shows(ANSWER, 'Before');

    tap.setUp(false);
    await phone.shows('#status', 'Cursor is not connected');
    await phone.shows('#banner', /may be out of date/);
    tap.setUp(true);
    await phone.shows('#status', 'Idle');

    await relay.stop('SIGKILL');
    await phone.shows('#status', 'Cannot reach your computer');
    await phone.shows(ANSWER, 'Before');
    await phone.send('Written while away');
    await phone.shows('.entry .card-heading', 'Waiting for a connection');
    await win.addAssistant('Meanwhile');
    await relay.start();
    await phone.shows(ANSWER, 'Meanwhile');
    await phone.shows(HUMAN, 'Written while away');
    await phone.shows('#status', 'Idle');
    assert.deepEqual(await sent(win), ['Written while away']);
  });

  it('leads to a request in another window, and comes back to that chat', async (test) => {
    const { win, relay, tap, phone, openWindow } = await pairedPhone(test, { tapped: true });
    const other = await openWindow({ project: 'api', chat: { id: 'deploy', title: 'Deploy' } });
    await other.askToRun('make deploy');
    await phone.page.locator('#elsewhere button', { hasText: 'make deploy' }).tap();
    await phone.shows('#title', 'Deploy · api');

    await phone.page.addInitScript(() => {
      window.titles = new Set();
      const note = () => window.titles.add(document.getElementById('title')?.textContent);
      new MutationObserver(note).observe(document, { childList: true, subtree: true });
    });
    await phone.page.reload();
    await phone.shows('#title', 'Deploy · api');
    assert.doesNotMatch(await phone.page.evaluate(() => [...window.titles].join()), /shop/);

    // This relay lists the chat only after the phone is back.
    await relay.stop('SIGKILL');
    await phone.shows('#status', 'Cannot reach your computer');
    tap.setUp(false);
    await relay.start();
    await phone.shows('#status', 'Cursor is not connected');
    tap.setUp(true);
    await phone.shows('#title', 'Deploy · api');
    await phone.tap('Run');
    await phone.shows('#status', 'Idle');
    assert.deepEqual([await clicksIn(other), await clicksIn(win)], [[['run', 'make deploy']], []]);
  });
});
