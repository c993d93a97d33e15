import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { fileURLToPath } from 'node:url';

const STAND_IN = fileURLToPath(new URL('stand-in.js', import.meta.url));

export function put(path, text = basename(path), mode = 0o644) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text, { mode });
}

/** A program that stand-in.js plays. */
export function putTool(path) {
  put(path, `#!/bin/sh\nexec "${process.execPath}" "${STAND_IN}" "$0" "$@"\n`, 0o755);
}
