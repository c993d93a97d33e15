import assert from 'node:assert/strict';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { GENERATIONS, launchCursor } from '../../fakes/cursor/index.js';
import { openCapture } from '../../fakes/cursor/replay.js';
import { assertReadsAs, readWithRelay } from '../support/capture-reading.js';
import { runCli } from '../support/relay.js';

const SECRET = /zebra|秘密|86753|5ec2e7/i;
const CHAT_ID = '5ec2e700-1111-4222-8333-5ec2e75ec2e7';
const UNPRINTABLE = /(?!\n)[\p{Cc}\p{Cf}]/u;
const SECRET_WINDOW = {
  project: 'zebra-shop',
  file: 'zebra.js',
  path: '/home/zebra/shop',
  chat: { id: CHAT_ID, title: 'Zebra launch' },
};
const AGENTS_MARKUP = `
  <div class="zebra ui-zebra" id="zebra" role="zebra" data-zebra="1" data-state="zebra" aria-zebra zebra>
    <zebra>a</zebra><zebra-tag>b</zebra-tag><!-- zebra --><style>.zebra {}</style>
    <button aria-label="Run zebra" title="zebra" data-component="zebra">Run zebra</button>
    <img alt="zebra"><input value="zebra"><svg class="zebra"><zebra/><text>zebra</text></svg>
  </div>`;

async function plantSecrets(win) {
  await win.addHuman('Ship zebra 秘密\npin 8675309', { id: 'zebra-1', mentions: ['zebra.env'] });
  await win.addTool({ action: 'Read', details: 'zebra.env' });
  await win.addAssistant(
    'See [zebra](https://zebra.example/a) in `zebra.js`\n\n```zebra:zebra.js\nzebra();\nb();\n```',
  );
  await win.addAssistantHtml(AGENTS_MARKUP);
  const card = { description: 'Run zebra', toolCallId: 'tool_zebra', always: "Allowlist 'zebra'" };
  await win.askToRun('zebra --pin 8675309\nls', {
    ...card,
    commandForm: win.generation === 'G1' ? 'editor' : undefined,
  });
  await win.addChat({ id: 'zebra-2', title: 'Zebra plan' });
  await win.setDraft('zebra draft', { mention: 'zebra.md' });
  await win.evaluate(() => {
    const icon = document.querySelector('.composer-bar').appendChild(document.createElement('span'));
    icon.className = 'zebra.js-name-file-icon zebra-name-dir-icon zebra-ext-file-icon';
    icon.dataset.path = '/home/zebra';
  });
}

const rename = (win, from, to) =>
  win.evaluate(
    ([pattern, replacement]) => {
      for (const element of document.querySelectorAll('body *')) {
        for (const { name, value } of [...element.attributes]) {
          if (name === 'style') continue;
          element.removeAttribute(name);
          const change = (text) => text.replace(new RegExp(pattern, 'gi'), replacement);
          element.setAttribute(change(name), change(value));
        }
      }
    },
    [from, to],
  );

const suggestionsIn = (stdout) => JSON.parse(/^Suggested selectors.*\n([^]*?)\n\n/m.exec(stdout)[1]);

describe('discover', () => {
  let cursor;
  before(async () => (cursor = await launchCursor()));
  after(() => cursor.close());

  function prepare(test) {
    const folder = mkdtempSync(join(tmpdir(), 'discover-'));
    test.after(() => rmSync(folder, { recursive: true }));
    const file = join(folder, 'capture.json');
    const run = (args = [], env = {}) =>
      runCli(['discover', ...args], {
        cwd: folder,
        env: { CDP_URL: cursor.cdpUrl, DATA_DIR: folder, ...env },
      });
    const closeAfter = (win) => {
      test.after(() => win.close());
      return win;
    };
    return {
      folder,
      file,
      run,
      open: async (options) => closeAfter(await cursor.openWindow(options)),
      replay: async () => closeAfter(await openCapture(cursor, file)),
      async capture() {
        const { status, stderr } = await run(['--capture', file]);
        assert.deepEqual([status, stderr], [0, '']);
        return readFileSync(file, 'utf8');
      },
    };
  }

  it('shows targets, the tree, parts and matches, and touches nothing', async (test) => {
    const { folder, open, run } = prepare(test);
    const win = await open({ project: 'blog' });
    await win.addHuman('Hello \x1b[2J\x9b31m\u202e there');
    await win.askToRun('npm test');
    writeFileSync(join(folder, '.env'), 'SELECTORS_PATH=missing.json\n');
    const focus = () => win.evaluate(() => document.activeElement.className);
    const focused = await focus();

    const { status, stdout, stderr } = await run();
    assert.deepEqual([status, stderr], [0, '']);
    assert.match(stdout, /page +"Process Explorer"/);
    assert.match(stdout, /^== .*blog/m);
    assert.match(stdout, /^ +div.*\.composer-bar/m);
    assert.match(stdout, /"npm test"/);
    assert.match(stdout, /^ +1 {2}\[data-composer-id\]$/m);
    assert.match(stdout, /^ +1 {2}chat\.root$/m);
    assert.doesNotMatch(stdout, /\d {2}(label|status|pattern)\./);
    assert.doesNotMatch(stdout, UNPRINTABLE);
    assert.deepEqual(suggestionsIn(stdout), {});
    assert.deepEqual([await win.clicks(), await focus()], [[], focused]);
  });

  it('suggests selectors that work as an override file', async (test) => {
    const { folder, open, run } = prepare(test);
    await rename(await open(), 'composer', 'conversation');
    const { stdout } = await run();
    assert.match(stdout, /No selector finds the chat/);
    assert.equal(suggestionsIn(stdout)['chat.root'].at(-1), '[data-conversation-id]');

    const overrides = join(folder, 'selectors.json');
    writeFileSync(overrides, JSON.stringify(suggestionsIn(stdout)));
    assert.match((await run([], { SELECTORS_PATH: overrides })).stdout, /^ +1 {2}chat\.root$/m);
  });

  it('names the fix when there is no Cursor, no window, or no answer', async (test) => {
    const { file, open, run } = prepare(test);
    const assertFails = async (env, sentence) => {
      const { status, stderr } = await run(['--capture', file], env);
      assert.deepEqual([status, stderr.trim().split('\n').length, existsSync(file)], [1, 1, false]);
      assert.match(stderr, sentence);
    };
    const server = createServer((request) => request.destroy());
    await once(server.listen(0, '127.0.0.1'), 'listening');
    test.after(() => server.close());
    await assertFails({ CDP_URL: `http://127.0.0.1:${server.address().port}` }, /--remote-debugging-port/);
    await assertFails({}, /No window .* open one/);
    await (await open()).freeze();
    await assertFails({}, /does not answer; bring it to the front/);
  });

  it('does not overwrite a file', async (test) => {
    const { file, open, run } = prepare(test);
    await open();
    writeFileSync(file, 'mine');
    const { status, stderr } = await run(['--capture', file]);
    assert.deepEqual([status, readFileSync(file, 'utf8')], [1, 'mine']);
    assert.match(stderr, /already exists/);
    assert.equal((await run(['--capture'])).status, 2);
  });

  for (const generation of GENERATIONS) {
    it(`${generation}: a capture holds no secret, and replays as the same chat`, async (test) => {
      const { capture, open, replay } = prepare(test);
      const win = await open({ generation, ...SECRET_WINDOW });
      await plantSecrets(win);
      const live = await readWithRelay(cursor, ({ inbox }) => inbox.length > 0);
      assert.deepEqual(live.inbox, [['Skip', "Allowlist 'zebra'", 'Run']]);
      assert.doesNotMatch(await capture(), SECRET);

      await win.close();
      await replay();
      await assertReadsAs(cursor, { ...live, inbox: [['Skip', "Allowlist 'lorem'", 'Run']] });
    });
  }

  it('captures the likeliest panel when no selector fits, still without secrets', async (test) => {
    const { capture, open } = prepare(test);
    const win = await open(SECRET_WINDOW);
    await plantSecrets(win);
    await rename(win, 'composer|markdown', 'thread');
    const text = await capture();
    assert.equal(JSON.parse(text).windows[0].foundBy, 'guess');
    assert.match(text, /thread-bar/);
    assert.doesNotMatch(text, /xterm|inputarea/);
    assert.doesNotMatch(text, SECRET);
  });

  it('captures all of the Agents window but its editors and terminals', async (test) => {
    const { capture, open } = prepare(test);
    const win = await open(SECRET_WINDOW);
    await plantSecrets(win);
    await win.evaluate(() => (document.body.dataset.cursorGlassMode = 'true'));
    const text = await capture();
    assert.match(text, /workbench\.parts\.sidebar/);
    assert.doesNotMatch(text, /xterm|inputarea/);
    assert.doesNotMatch(text, SECRET);
  });

  it('keeps menus, counters and the relations between ids, across windows', async (test) => {
    const { capture, open } = prepare(test);
    const win = await open({ chat: { id: CHAT_ID } });
    await open({ chat: { id: CHAT_ID } });
    await open();
    await win.askToRun('ls');
    await win.evaluate(() => document.querySelector('[aria-haspopup=menu]').click());

    const text = await capture();
    for (const kept of ['"Ask Every Time"', '"2 Files"', '"⏎"']) assert.ok(text.includes(kept), kept);
    const ids = JSON.parse(text).windows.map(({ nodes }) => {
      const valueOf = (name) => nodes.find((node) => node.attributes?.[name]).attributes[name];
      assert.equal(valueOf('data-resource-name'), valueOf('data-composer-id'));
      return valueOf('data-composer-id');
    });
    assert.equal(new Set(ids).size, 2);
  });

  it('replays nothing that could run or load, and records clicks', async (test) => {
    const { file, replay } = prepare(test);
    const attributes = {
      src: '/a',
      href: '/a',
      style: 'color: red',
      onclick: 'ran = 1',
      'http-equiv': 'refresh',
    };
    const nodes = ['script', 'iframe', 'meta', 'img', 'a'].flatMap((tag) => [
      { depth: 1, tag, attributes },
      { depth: 2, text: 'ran = 1' },
    ]);
    writeFileSync(file, JSON.stringify({ format: 'cursor-remote-capture-1', windows: [{ nodes }] }));
    const win = await replay();
    assert.equal(
      await win.evaluate('document.body.innerHTML'),
      `${'<div>ran = 1</div>'.repeat(3)}<img><a>ran = 1</a>`,
    );
    await assert.rejects(win.evaluate('document.body.innerHTML = "<b>"'), /TrustedHTML/);
    await win.evaluate('document.querySelector("a").click()');
    assert.equal((await win.clicks()).length, 1);
  });
});
