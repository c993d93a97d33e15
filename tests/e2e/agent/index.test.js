// The search index, through the CLI and over MCP.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { statSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { agentProject } from '../support/agent.js';
import { startLoneRelay } from '../support/lone-relay.js';
import { freePort } from '../support/ports.js';
import { connectAgent } from '../support/team.js';

const EMBEDDING = { env: { OPENAI_EMBED_MODEL: 'small' } };

async function indexed(test, files) {
  const project = await agentProject(test, files);
  const hits = async (query, options) =>
    JSON.parse((await project.cli(['index', '--search', query, '--json'], options)).stdout);
  const finds = async (query) =>
    (await hits(query))
      .map(({ path }) => path)
      .sort()
      .join(' ');
  const update = async (options) => (await project.cli(['index'], options)).stdout.trim();
  return { ...project, hits, finds, update };
}

describe('the index', () => {
  it('finds identifiers by their parts, and words in any script', async (test) => {
    const { finds, hits } = await indexed(test, {
      'camel.js': `${'// filler\n'.repeat(100)}function parseHTTPHeader() {}\n`,
      'snake.py': 'def load_user_name(): EVP_DigestInit()\n',
      'de.md': 'Größe der Übersicht, café',
      'ru.md': 'Корзина пуста',
      'zh.md': '这是购物车的总价。',
      'ja.md': 'ユーザーを削除するgetToken',
      'wide.txt': Buffer.from('\ufeffwalrus', 'utf16le'),
      'src/PaymentGateway.txt': 'nothing',
    });
    const expected = {
      'camel.js': ['parseHTTPHeader', 'http', 'parse_http', 'HTTPHeader'],
      'snake.py': ['user', 'loadUserName', 'load_user_name', 'EVP_DigestInit', 'digest'],
      'de.md': ['GRÖßE', 'ubersicht', 'cafe'],
      'ru.md': ['корзина'],
      'zh.md': ['购物车', '总价', '车'],
      'ja.md': ['ユーザー', '削除', 'token'],
      'wide.txt': ['walrus', 'walrus" OR NEAR( * ^x: -'],
      'src/PaymentGateway.txt': ['gateway'],
      '': ['zebra', '"', '___'],
    };
    for (const [path, queries] of Object.entries(expected))
      for (const query of queries) assert.equal(await finds(query), path, query);
    const [hit] = await hits('header');
    assert.deepEqual([hit.start_line, hit.end_line, hit.source], [81, 101, 'text']);
    assert.match(hit.excerpt, /^101: function parseHTTPHeader/m);
  });

  it('leaves out what is ignored, secret, binary, huge or behind a link, and itself out of git', async (test) => {
    const skipped = [
      'dist/a.js',
      'sub/a.tmp',
      'private/a.md',
      '.env',
      '.env.local',
      'deploy/prod.pem',
      'id_rsa',
      'secrets.yaml',
      'node_modules/a/b.js',
    ];
    const { finds, write, path } = await indexed(test, {
      '.gitignore': 'dist/\n',
      'sub/.gitignore': '*.tmp\n!keep.tmp\n',
      '.cursorignore': 'private\n',
    });
    write({
      ...Object.fromEntries(
        [...skipped, '.env.example', 'sub/keep.tmp', 'a.tmp', '../outside.txt'].map((name) => [
          name,
          'walrus',
        ]),
      ),
      'image.js': 'walrus\0',
      'huge.txt': 'walrus '.repeat(200_000),
      'notes.txt': `walrus\n-----BEGIN RSA PRIVATE ${'KEY'}-----\n${'A'.repeat(64)}\n`,
    });
    symlinkSync('../outside.txt', join(path, 'link.txt'));
    assert.equal(await finds('walrus'), '.env.example a.tmp sub/keep.tmp');
    assert.doesNotMatch(
      execFileSync('git', ['status', '--porcelain'], { cwd: path, encoding: 'utf8' }),
      /agency/,
    );
  });

  it('redoes only what has changed, and makes a damaged index anew', async (test) => {
    const { update, finds, write, path } = await indexed(test, {
      'a.txt': 'apple',
      'b.txt': 'banana',
      'c.txt': 'cherry',
    });
    assert.equal(await update(), 'Files: 3. Passages: 3. Changed: 3. Removed: 0.');
    utimesSync(join(path, 'c.txt'), 1, 1);
    assert.equal(await update(), 'Files: 3. Passages: 3. Changed: 0. Removed: 0.');
    write({ 'a.txt': 'melon', 'b.txt': null });
    assert.equal(await update(), 'Files: 2. Passages: 2. Changed: 1. Removed: 1.');
    assert.deepEqual([await finds('apple banana'), await finds('melon')], ['', 'a.txt']);
    write({ '.agency/index.sqlite': 'x'.repeat(statSync(join(path, '.agency/index.sqlite')).size) });
    assert.equal(await finds('cherry'), 'c.txt');
  });

  it('shows its progress on a terminal, and watches until it is interrupted', async (test) => {
    const { start, write } = await indexed(test, { 'a.txt': 'apple' });
    const watching = start(['index', '--watch'], { onTerminal: true });
    await watching.prints(/Indexing file 1 of 1[^]*Files: 1\./);
    write({ 'a.txt': 'melon' });
    await watching.prints(/Files: 1\. Passages: 1\. Changed: 1/);
    watching.type('\u0003');
    assert.equal(await watching.ended, 0);
  });

  it('embeds only when asked to, and only what is new; fuses by rank; and answers without', async (test) => {
    const { update, hits, model, write, cli } = await indexed(test, {
      'both.md': 'the basket total and a lot of other words',
      'words.md': 'total total',
      'meaning.md': 'a trolley',
      'other.md': 'weather',
      '.env': 'trolley hunter2',
    });
    await update();
    assert.equal(model.requests.length, 0);
    assert.match((await cli(['index'], EMBEDDING)).stderr, /Files: 4.*found only by their words: .*404/);
    const ranked = async () =>
      (await hits('cart total', EMBEDDING)).map(({ path, source }) => `${path} ${source}`);
    assert.deepEqual(await ranked(), ['words.md text', 'both.md text']);

    model.meanings.push(/cart|basket|trolley/, /weather/);
    assert.match(await update(EMBEDDING), /Embedded: 4\./);
    const [first, ...others] = await ranked();
    assert.deepEqual([first, others.sort()], ['both.md both', ['meaning.md meaning', 'words.md text']]);
    write({ 'other.md': 'more weather' });
    assert.match(await update(EMBEDDING), /Embedded: 1\./);
    assert.doesNotMatch(JSON.stringify(model.requests), /hunter2/);
  });

  it("answers Cursor's agents over MCP, each for its own project, with no model", async (test) => {
    const relay = await startLoneRelay(test, { MCP_PORT: String(await freePort()) });
    const projects = [
      await agentProject(test, { 'a.js': 'cartTotal', 'b.js': 'cart' }),
      await agentProject(test, { 'z.js': 'cart' }),
    ];
    const paths = [];
    for (const { path } of projects) {
      const { call } = await connectAgent(test, relay, path);
      paths.push((await call('search_index', { query: 'cart total', limit: 1 })).hits.map((hit) => hit.path));
      assert.match(
        (await call('search_index', { query: 'x', limit: 21 })).error,
        /"limit" must be a whole number from 1 to 20/,
      );
    }
    assert.deepEqual(paths, [['a.js'], ['z.js']]);
  });
});
