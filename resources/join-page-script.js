// Build step: joins page/*.js into the one script that is installed in Cursor.
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

await build({
  entryPoints: [fileURLToPath(new URL('page/main.js', import.meta.url))],
  outfile: process.argv[2],
  bundle: true,
  format: 'iife',
  globalName: 'cursorRemoteScript',
  target: 'chrome114',
});
