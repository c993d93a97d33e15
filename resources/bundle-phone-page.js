// Build step: bundles the phone page into a folder, and lists every file that is served in that folder's phone.qrc.
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { LANGUAGES } from './web/syntax/languages.js';

const resources = dirname(fileURLToPath(import.meta.url));
const web = join(resources, 'web');
const packages = join(resources, '../node_modules');
const outdir = resolve(process.argv[2]);

/** Every visit needs both. They run in this order, so that the page connects while its views are on their way. */
const FIRST_LOAD = ['main.js', 'views/shell.jsx'];

const common = {
  absWorkingDir: web,
  outbase: web,
  outdir,
  bundle: true,
  minify: true,
  target: ['ios15', 'chrome90'],
};

rmSync(outdir, { recursive: true, force: true });
await build({ ...common, entryPoints: ['syntax/worker.js', 'styles/main.css'] });
const { metafile } = await build({
  ...common,
  entryPoints: ['main.js'],
  format: 'esm',
  splitting: true,
  // With the hash, a page from before an update fails to load a newer chunk, rather than mixing two builds.
  chunkNames: 'chunks/[name]-[hash]',
  metafile: true,
});

/** @param {string} file */
const urlOf = (file) => `/${relative(outdir, resolve(web, file)).replaceAll('\\', '/')}`;

/**
 * @param {string} output
 * @returns {string[]} It, and the chunks that it cannot run without.
 */
function withImports(output) {
  const imports = metafile.outputs[output].imports.filter(({ kind }) => kind === 'import-statement');
  return [output, ...imports.flatMap(({ path }) => withImports(path))];
}

// Naming the first load's chunks saves a round trip for each level of imports. Safari 15 has no `modulepreload`.
const outputsOf = (/** @type {string} */ entry) =>
  Object.keys(metafile.outputs).filter((output) => metafile.outputs[output].entryPoint === entry);
const firstLoad = FIRST_LOAD.flatMap(outputsOf).flatMap(withImports);
const scripts = [...new Set(firstLoad)].map((file) => `<script type="module" src="${urlOf(file)}"></script>`);
const page = readFileSync(join(web, 'index.html'), 'utf8');
writeFileSync(join(outdir, 'index.html'), page.replace('<!-- scripts -->', scripts.join('')));

const built = readdirSync(outdir, { recursive: true, encoding: 'utf8' }).filter((name) => name.includes('.'));
const icons = readdirSync(join(web, 'icons')).map((name) => `icons/${name}`);
const grammars = Object.entries(LANGUAGES).flatMap(([name, [needs]]) => `${name} ${needs}`.trim().split(' '));
const prism = [...new Set(['core', ...grammars])].map((name) => `prism-${name}.min.js`);
const fileByUrl = [
  ...built.map((name) => [urlOf(join(outdir, name)), join(outdir, name)]),
  ...['icon.svg', 'manifest.webmanifest', ...icons].map((name) => [`/${name}`, join(web, name)]),
  ...prism.map((name) => [`/prism/${name}`, join(packages, 'prismjs/components', name)]),
  ['/socket.io/socket.io.min.js', join(packages, 'socket.io-client/dist/socket.io.min.js')],
  // It has a folder of its own, since a worker's types differ from a page's.
  ['/sw.js', join(resources, 'service-worker/sw.js')],
];
const entries = fileByUrl.map(
  ([url, file]) => `<file alias="web${url}">${file.replaceAll('\\', '/').replaceAll('&', '&amp;')}</file>`,
);
writeFileSync(join(outdir, 'phone.qrc'), `<RCC><qresource>\n${entries.join('\n')}\n</qresource></RCC>\n`);
