import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { startLoneRelay } from '../support/lone-relay.js';
import { request } from '../support/wire.js';

const SCRIPT = '/socket.io/socket.io.min.js';

describe('static files', () => {
  it('are compressed for a client that accepts it', async (test) => {
    const relay = await startLoneRelay(test);
    const plain = await request(relay, SCRIPT, { headers: { 'accept-encoding': 'br, gzip;q=0' } });
    assert.equal(plain.headers['content-encoding'], undefined);
    // fetch() unpacks it, and fails on a wrong checksum.
    const packed = await fetch(relay.url + SCRIPT, { headers: { 'accept-encoding': 'deflate, gzip' } });
    assert.equal(packed.headers.get('content-encoding'), 'gzip');
    assert.equal(packed.headers.get('vary'), 'Accept-Encoding');
    assert.ok(Number(packed.headers.get('content-length')) < plain.text.length / 2);
    assert.equal(await packed.text(), plain.text);
  });

  it('are not sent again to a client that has them, and nothing else is cached', async (test) => {
    const relay = await startLoneRelay(test);
    const { headers } = await request(relay, '/');
    assert.equal(headers['cache-control'], 'no-cache');
    assert.match(headers['content-security-policy'], /img-src [^;]*blob:/);
    for (const path of ['/index.html', '/icon.svg', '/syntax/worker.js'])
      assert.match((await request(relay, path)).headers['content-security-policy'], /default-src 'none'/);
    const conditional = { headers: { 'if-none-match': headers.etag } };
    const again = await request(relay, '/', conditional);
    assert.deepEqual([again.status, again.text, again.headers.etag], [304, '', headers.etag]);
    assert.equal((await request(relay, SCRIPT, conditional)).status, 200);
    for (const path of ['/health', '/api/devices', '/missing.js'])
      assert.equal((await request(relay, path, conditional)).headers['cache-control'], 'no-store', path);
  });
});
