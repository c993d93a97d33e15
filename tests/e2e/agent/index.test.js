// The search index, through the CLI and over MCP.
import assert from 'node:assert/strict';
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
  const update = async (options) => (await project.cli(['index'], options)).stdout.trim();
  return { ...project, hits, update };
}

describe('the index', () => {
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
