// Build step: joins a folder of modules into one script that can run in Cursor.
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const [folder, outfile] = process.argv.slice(2);

await build({
  entryPoints: [fileURLToPath(new URL(`${folder}/main.js`, import.meta.url))],
  outfile,
  bundle: true,
  format: 'iife',
  globalName: 'cursorRemoteScript',
  target: 'chrome114',
});
