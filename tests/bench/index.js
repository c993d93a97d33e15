// The index on real source files, beside a bare import into SQLite and beside ripgrep.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { freePort } from '../e2e/support/ports.js';
import { Relay, runCli } from '../e2e/support/relay.js';
import { connectAgent } from '../e2e/support/team.js';

const SOURCES = process.env.BENCH_SOURCES ?? '/usr/include';
const FILES = 10_000;
const RUNS = 3;
const QUERIES = [
  'pthread_mutex_lock',
  'QNetworkAccessManager',
  'sockaddr',
  'unordered_map',
  'EVP_DigestInit',
  'size_t',
];
const IMPORT = `CREATE VIRTUAL TABLE files USING fts5(path, text);
  INSERT INTO files SELECT name, CAST(data AS TEXT) FROM fsdir('tree') WHERE data IS NOT NULL`;

async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Those over 1 MB are left out, since the index skips them. */
function copySources(tree) {
  const listing = execFileSync('find', [
    SOURCES,
    '-type',
    'f',
    '-size',
    '-1000001c',
    '-size',
    '+0c',
    '-printf',
    '%P\n',
  ]);
  const names = listing.toString().trim().split('\n').sort().slice(0, FILES);
  assert.equal(names.length, FILES, `${SOURCES} has too few files. Name another folder in BENCH_SOURCES.`);
  for (const name of names) cpSync(join(SOURCES, name), join(tree, name), { preserveTimestamps: true });
}

async function measureQueries(tree) {
  const relay = new Relay({
    CDP_URL: `http://127.0.0.1:${await freePort()}`,
    MCP_PORT: String(await freePort()),
  });
  const figures = { queryMs: [], afterPauseMs: [], ripgrepMs: [] };
  const endings = [];
  try {
    await relay.start();
    const { call } = await connectAgent({ after: (ending) => endings.push(ending) }, relay, tree);
    for (const query of QUERIES) {
      const search = async () =>
        assert.ok(
          (await call('search_index', { query })).hits.some(({ excerpt }) => excerpt.includes(query)),
          query,
        );
      await setTimeout(2100);
      figures.afterPauseMs.push(await timed(search));
      for (let run = 0; run < RUNS; run++) {
        figures.queryMs.push(await timed(search));
        figures.ripgrepMs.push(
          await timed(() => execFileSync('rg', ['--count', '--fixed-strings', query, tree])),
        );
      }
    }
  } finally {
    for (const ending of endings) await ending();
    await relay.dispose();
  }
  return figures;
}

export async function measureIndex() {
  const folder = mkdtempSync(join(tmpdir(), 'index-'));
  const tree = join(folder, 'tree');
  const env = { DATA_DIR: join(folder, 'data'), DBUS_SESSION_BUS_ADDRESS: 'disabled:' };
  const index = async (changed) =>
    assert.match((await runCli(['index'], { env, cwd: tree })).stdout, changed);
  const figures = { importMs: [], firstMs: [], againMs: [] };
  try {
    copySources(tree);
    for (let run = 0; run < RUNS; run++) {
      for (const name of ['bare.sqlite', 'tree/.agency'])
        rmSync(join(folder, name), { recursive: true, force: true });
      figures.importMs.push(
        await timed(() => execFileSync('sqlite3', ['bare.sqlite', IMPORT], { cwd: folder })),
      );
      figures.firstMs.push(await timed(() => index(/Changed: \d{4}/)));
      figures.againMs.push(await timed(() => index(/Changed: 0/)));
    }
    return { ...figures, ...(await measureQueries(tree)) };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
