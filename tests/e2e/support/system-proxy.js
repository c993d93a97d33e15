// The system's proxy: a variable on Linux, and on Windows a value in the registry.
import { isWindows, runProgram } from './system.js';

const KEY = 'HKCU\\Software\\Microsoft\\Windows\\CurrentVersion\\Internet Settings\\Connections';
const [FORMAT, REVISION, USES_PROXY] = [0x46, 1, 3];

/** Sets it until the test ends. Resolves with the variables that a program needs to see it. */
export async function useSystemProxy(test, url) {
  if (!isWindows) return { http_proxy: url };
  const { host } = new URL(url);
  const numbers = (...values) => Buffer.from(new Uint32Array(values).buffer);
  // After the address come the lengths of the exceptions and of a script's URL.
  const value = [numbers(FORMAT, REVISION, USES_PROXY, host.length), Buffer.from(host), numbers(0, 0)];
  const data = ['/t', 'REG_BINARY', '/d', Buffer.concat(value).toString('hex')];
  await runProgram('reg.exe', ['add', KEY, '/v', 'DefaultConnectionSettings', ...data, '/f']);
  test.after(() => runProgram('reg.exe', ['delete', KEY, '/f']));
  return {};
}
