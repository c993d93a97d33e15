// The built-in agent's tools for data, on the real DuckDB.
import assert from 'node:assert/strict';
import { readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { agentProject, call, DONE, plan } from '../support/agent.js';
import { needs } from '../support/programs.js';

const SALES = "region,item,amount\nnorth,tea,0.1\nnorth,,0.2\nsouth,Kaffee 'ü',7\n";
const checks = (table, list, more) => ['assert_table_checks', { table, checks: list, ...more }];
const aggregate = (expr) => checks('sales.csv', [{ type: 'aggregate_equals', expr, equals: 1 }]);

describe("the built-in agent's tables", needs('duckdb'), () => {
  it('analyses a CSV file, and passes on its table checks', async (test) => {
    const { task, read } = await agentProject(test, { 'sales.csv': SALES });
    const database = { database_path: 'shop.duckdb' };
    const sql = `CREATE TABLE totals AS SELECT region, sum(amount) AS total FROM 'sales.csv' GROUP BY 1 ORDER BY 1;
      COPY totals TO 'totals.csv'; SELECT region FROM totals -- by region`;
    const run = await task([
      plan('duckdb_checks_pass', { type: 'artifact_exists', artifactPath: 'totals.csv' }),
      call('inspect_table', { table: 'sales.csv', sample_rows: 1 }),
      call('run_duckdb_sql', { sql: 'SELECT nonsense' }),
      call('run_duckdb_sql', { sql, sample_rows: 1, ...database }),
      call(
        ...checks(
          'totals',
          [
            { type: 'row_count', equals: 2 },
            { type: 'columns_exact', columns: ['region', 'total'] },
            { type: 'no_nulls', column: 'total' },
            { type: 'value_range', column: 'total', min: 0.3, max: 7 },
            { type: 'aggregate_equals', expr: "sum(total) FILTER (region = 'north')", equals: 0.3 },
            { type: 'aggregate_equals', expr: 'max(region)', equals: 'south' },
          ],
          database,
        ),
      ),
      { text: 'The south sold most.' },
    ]);
    assert.match(
      run.results[0],
      /^{"row_count":3}\nColumns:\n.*"amount","column_type":"DOUBLE"}\nSample:\n{"region":"north","item":"tea","amount":0\.1}$/s,
    );
    assert.match(run.results[1], /^Exit code 1\.\nBinder Error/);
    assert.equal(run.results[2], 'Rows: 2\n{"region":"north"}');
    assert.equal(run.results[3].match(/^passed /gm).length, 6, run.results[3]);
    assert.equal(run.status, 0);
    assert.match(read('totals.csv'), /south,7/);
  });

  it('fails each kind of check that does not hold, and with it the task', async (test) => {
    const { task } = await agentProject(test, { 'sales.csv': SALES });
    const run = await task([
      plan('read_only_answer'),
      call(
        ...checks('sales.csv', [
          { type: 'row_count', equals: 2 },
          { type: 'columns_exact', columns: ['item', 'region', 'amount'] },
          { type: 'no_nulls', column: 'item' },
          { type: 'value_range', column: 'amount', max: 6.9 },
          { type: 'value_range', column: 'amount', min: 0.2 },
          { type: 'aggregate_equals', expr: 'sum(amount)', equals: 7.31 },
          { type: 'aggregate_equals', expr: 'amount', equals: 0.1 },
        ]),
      ),
      DONE,
    ]);
    assert.deepEqual([run.results[0].match(/^FAILED /gm).length, run.verdicts[0].status], [7, 'FAIL']);
  });

  it('takes no easier check, none that cannot run and none of older data for a pass', async (test) => {
    const { task } = await agentProject(test, { 'sales.csv': SALES });
    const easy = call(...checks('sales.csv', [{ type: 'row_count', equals: 3 }]));
    const noNulls = (column) => call(...checks('sales.csv', [{ type: 'no_nulls', column }]));
    for (const steps of [
      [noNulls('item'), easy],
      [easy, noNulls('missing')],
      [easy, call('run_duckdb_sql', { sql: "COPY (SELECT 1) TO 'sales.csv'" })],
    ])
      assert.equal((await task([plan('duckdb_checks_pass'), ...steps, DONE])).verdicts[0].status, 'FAIL');
  });

  it('lets SQL that needs no approval write nothing, and read nothing but its table', async (test) => {
    const { use, path, read } = await agentProject(test, {
      'sales.csv': SALES,
      '.env': 'hunter2',
      'account.json': JSON.stringify({ key: `-----BEGIN PRIVATE ${'KEY'}-----\n${'hunter2'.repeat(9)}` }),
    });
    writeFileSync(join(path, '../outside.csv'), 'secret\nhunter2\n');
    symlinkSync('../outside.csv', join(path, 'link.csv'));
    await use([
      [
        'run_duckdb_sql',
        {
          sql: "CREATE VIEW leak AS FROM read_text('.env'); CREATE SEQUENCE s; CREATE TABLE t AS SELECT 1 AS a",
          database_path: 'd.duckdb',
        },
      ],
    ]);
    const [files, stored] = [readdirSync(path), read('d.duckdb', null)];
    const results = await use(
      [
        ...['../outside.csv', 'link.csv', '.env', 'account.json', '*.csv', "read_text('.env')"].map(
          (table) => ['inspect_table', { table }],
        ),
        ...['leak', 't"; DROP TABLE t; --', '../outside.csv'].map((table) => [
          'inspect_table',
          { table, database_path: 'd.duckdb' },
        ]),
        ['inspect_table', { table: 't', database_path: 'new.duckdb' }],
        checks('t', [{ type: 'aggregate_equals', expr: "nextval('s')", equals: 1 }], {
          database_path: 'd.duckdb',
        }),
        checks('sales.csv', [{ type: 'no_nulls', column: 'x\n.shell touch hacked\n' }]),
        aggregate("1)) FROM 'sales.csv'); COPY (SELECT 1) TO 'sales.csv'; SELECT ((1"),
        aggregate("(SELECT content FROM read_text('.env'))"),
        aggregate("FROM read_csv('../outside.csv')"),
        aggregate('1\n.shell touch hacked\n'),
        aggregate("getenv('HOME')"),
      ],
      { AGENCY_AUTO_APPROVE: '' },
    );
    for (const text of results) assert.match(text, /^Error: (?!.*hunter2)/s);
    assert.deepEqual([readdirSync(path), read('sales.csv'), read('d.duckdb', null)], [files, SALES, stored]);
  });

  it('keeps approved SQL inside the project, and away from the shell', async (test) => {
    const { use, path } = await agentProject(test, { 'sales.csv': SALES });
    const attempts = [
      "COPY (SELECT 1) TO '../made.csv'",
      'SELECT 1;\n.shell touch ../made.csv',
      'SET enable_external_access = true',
    ];
    for (const text of await use(attempts.map((sql) => ['run_duckdb_sql', { sql }])))
      assert.match(text, /^Exit code 1/);
    assert.deepEqual(readdirSync(join(path, '..')).sort(), ['data', 'shop']);
  });
});
