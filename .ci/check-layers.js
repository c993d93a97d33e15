// Fails if a module in src/ includes a header that its USES list does not lead to.
// The compiler cannot tell, since all modules share one include root.
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fail, filesIn, root } from './project.js';

/** @typedef {{ name: string, folder: string, uses: string[] }} Module */

/** @param {string} path */
const read = (path) => readFileSync(join(root, path), 'utf8');

/**
 * @param {string} cmakeFile
 * @returns {Module[]}
 */
function modulesIn(cmakeFile) {
  const code = read(cmakeFile).replace(/#.*/g, '');
  return [...code.matchAll(/\badd_module\(\s*([\w-]+)([^)]*)\)/g)].map(([, name, rest]) => ({
    name,
    folder: `${dirname(cmakeFile)}/`,
    uses: /\bUSES\s(.*?)(?:\bSOURCES\s|$)/s.exec(rest)?.[1].trim().split(/\s+/) ?? [],
  }));
}

const modules = filesIn('src', /\/CMakeLists\.txt$/).flatMap(modulesIn);

/**
 * The innermost module whose folder holds the file.
 * @param {string} path
 * @returns {Module | undefined}
 */
function ownerOf(path) {
  const holders = modules.filter(({ folder }) => path.startsWith(folder));
  return holders.sort((a, b) => b.folder.length - a.folder.length)[0];
}

/**
 * The module itself, what it uses, and what those use.
 * @param {Module} start
 */
function reachableFrom(start) {
  const reached = new Set([start]);
  for (const { uses } of reached) {
    for (const module of modules) if (uses.includes(module.name)) reached.add(module);
  }
  return reached;
}

/**
 * The project's file that a line includes, if any.
 * @param {string} line
 * @param {string} folder of the including file
 */
function includedBy(line, folder) {
  const name = /^\s*#\s*include\s*["<](.+?)[">]/.exec(line)?.[1];
  if (!name) return undefined;
  return [folder, 'src', '.'].map((base) => join(base, name)).find((path) => existsSync(join(root, path)));
}

/** @param {string} file */
function faultsIn(file) {
  const module = ownerOf(file);
  if (!module) return [`${file}: no add_module() owns this folder.`];
  const allowed = reachableFrom(module);
  return read(file)
    .split('\n')
    .flatMap((line, index) => {
      const header = includedBy(line, dirname(file));
      if (!header) return [];
      const owner = ownerOf(header);
      if (owner && allowed.has(owner)) return [];
      return `${file}:${index + 1}: ${header} is outside what ${module.name} USES.`;
    });
}

const faults = filesIn('src', /\.(cpp|h)$/).flatMap(faultsIn);
if (faults.length > 0) fail(faults.join('\n'));
