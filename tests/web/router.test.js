import assert from 'node:assert/strict';
import { test } from 'node:test';
import { hrefs, parseRoute } from '../../resources/web/state/router.js';

test('any id or path survives its URL', () => {
  const odd = 'a/b #?%20 修';
  assert.deepEqual(parseRoute(hrefs.chat(odd)), { screen: 'chat', chatId: odd });
  assert.deepEqual(parseRoute(hrefs.diff(odd, 'turn', odd)), {
    screen: 'diff',
    chatId: odd,
    base: 'turn',
    path: odd,
  });
  assert.equal(parseRoute(hrefs.chat('half \uD83D')).chatId, 'half \uFFFD');
});

test('an address that means nothing leads to the conversation', () => {
  for (const hash of ['', '#', '#/novel', '#/chat/', '#/chat/%E0%A4%A', '#pair=CODE'])
    assert.deepEqual(parseRoute(hash), { screen: 'chat' });
});
