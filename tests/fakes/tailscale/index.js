import { mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { programAt, writeProgram } from '../../e2e/support/system.js';

export const TAILNET_HOST = 'desk.tail1234.ts.net';

/** `path` is the stand-in's program, which exists from `install()` on. */
export function newTailscale(test, initial) {
  const folder = mkdtempSync(join(tmpdir(), 'tailscale-'));
  const [path, statePath] = [join(folder, 'tailscale'), join(folder, 'state.json')];
  const script = fileURLToPath(new URL('tailscale.js', import.meta.url));
  const read = () => JSON.parse(readFileSync(statePath));
  const write = (state) => {
    writeFileSync(`${statePath}.set`, JSON.stringify(state));
    renameSync(`${statePath}.set`, statePath);
  };
  write({ backend: 'Running', host: TAILNET_HOST, hasHttps: true, isOperator: true, config: {}, ...initial });
  test.after(() => rmSync(folder, { recursive: true }));

  return {
    path: programAt(path),
    config: () => read().config,
    change: (changes) => write({ ...read(), ...changes }),
    install() {
      writeProgram(path, `#!/bin/sh\nexec "${process.execPath}" "${script}" "${statePath}" "$@"\n`);
      return this;
    },
  };
}
