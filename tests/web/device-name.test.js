import assert from 'node:assert/strict';
import { test } from 'node:test';
import { deviceName } from '../../resources/web/net/device-name.js';

const MAC = '(Macintosh; Intel Mac OS X 10_15_7) Version/15.0 Safari/605.1.15';

for (const [name, userAgent, maxTouchPoints] of [
  ['Safari on iPhone', '(iPhone; CPU iPhone OS 15_0 like Mac OS X) Mobile/15E148 Safari/604.1', 5],
  ['Chrome on Android phone', '(Linux; Android 10; K) Chrome/120.0.0.0 Mobile Safari/537.36', 5],
  ['Edge on Windows', '(Windows NT 10.0) Chrome/120.0.0.0 Safari/537.36 Edg/120.0.0.0', 0],
  ['Safari on Mac', MAC, 0],
  ['Safari on iPad', MAC, 5],
  ['Browser', '', 0],
]) {
  test(`names ${name}`, () => assert.equal(deviceName({ userAgent, maxTouchPoints }), name));
}
