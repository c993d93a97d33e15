// Joins each CMake target's sources into one translation unit. Parsing Qt's headers is most of
// the cost of checking a file, and this way a target pays it once.
import { existsSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { fail, filesIn, root } from './project.js';

/** @typedef {{ target: string, sources: string[], flags: string[] }} Unit */
/** @typedef {{ directory: string, command: string, file: string }} CompileCommand */

export const lintFolder = join(root, 'build/lint');

/**
 * Undoes CMake's shell quoting.
 * @param {string} command
 */
function wordsOf(command) {
  const words = command.match(/(?:\\.|"(?:\\.|[^"\\])*"|[^\s"\\])+/g) ?? [];
  return words.map((word) => word.replace(/\\(.)|"/g, '$1'));
}

/**
 * The flags that mean the same to any compiler; not the output or the precompiled header.
 * @param {CompileCommand} entry
 */
function portableFlags({ command, directory }) {
  return wordsOf(command).flatMap((word, index, words) => {
    if (word === '-isystem') return word + words[index + 1];
    // As system headers, moc's output and other generated files draw no diagnostics.
    if (word.startsWith(`-I${directory}/`)) return `-isystem${word.slice(2)}`;
    return /^-([DUIW]|std=)/.test(word) && !['-Werror', '-Winvalid-pch'].includes(word) ? word : [];
  });
}

/**
 * Our own sources that a command compiles. A unity build names a generated file that includes several.
 * @param {CompileCommand} entry
 */
function sourcesOf({ file, directory }) {
  const files = /\.dir\/Unity\/unity_[^/]+$/.test(file)
    ? [...readFileSync(file, 'utf8').matchAll(/^#include "(.+)"$/gm)].map(([, included]) => included)
    : [file];
  return files.filter((one) => !one.startsWith(`${directory}/`));
}

/** @returns {CompileCommand[]} */
function readCommands() {
  const database = join(root, 'build/compile_commands.json');
  if (!existsSync(database)) fail('This check needs a finished build in build/; run tests/run first.');
  return JSON.parse(readFileSync(database, 'utf8'));
}

/** @returns {{ file: string, flags: string[] }} the header that the build precompiles */
export function readPrecompiledHeader() {
  const entry = readCommands().find(({ file }) => file.endsWith('cmake_pch.hxx.cxx'));
  if (!entry) fail('The build in build/ has no precompiled header.');
  return { file: entry.file.replace(/\.cxx$/, ''), flags: portableFlags(entry) };
}

/** @returns {Unit[]} one for each target that has sources of our own */
export function readUnits() {
  /** @type {Map<string, Unit>} */
  const units = new Map();
  for (const entry of readCommands()) {
    const sources = sourcesOf(entry);
    if (sources.length === 0) continue;
    const gone = sources.find((source) => !existsSync(source));
    if (gone) fail(`${gone} is gone since the last build; run tests/run first.`);
    const target = /\s-o .*?CMakeFiles\/([^/]+)\.dir\//.exec(entry.command)?.[1];
    if (!target) fail(`Cannot tell which target compiles ${entry.file}.`);
    const unit = units.get(target) ?? { target, sources: [], flags: portableFlags(entry) };
    unit.sources.push(...sources.map((source) => realpathSync(source)));
    units.set(target, unit);
  }
  return [...units.values()];
}

/**
 * The programs in tests/windows are in no build for Linux. They borrow the flags of the desktop's tests.
 * @param {Unit[]} built
 * @returns {Unit[]}
 */
export function windowsOnlyUnits(built) {
  const borrowed = built.find(({ target }) => target === 'desktop_tests')?.flags ?? [];
  const generated = join(lintFolder, 'empty-moc');
  mkdirSync(generated, { recursive: true });
  const definitions = ['PROJECT_VERSION', 'STAGE_FOLDER', 'DIST_FOLDER'].map((name) => `-D${name}="any"`);
  return filesIn('tests/windows', /\.cpp$/).map((file) => {
    const name = basename(file, '.cpp');
    writeFileSync(join(generated, `${name}.moc`), '');
    const flags = [...borrowed, ...definitions, `-isystem${generated}`];
    return { target: `${basename(dirname(file))}-${name}`, sources: [join(root, file)], flags };
  });
}

/**
 * @param {Unit} unit
 * @returns {string} the path of a file that includes all its sources
 */
export function writeUnit({ target, sources }) {
  // Clang's analyzer follows paths through included .cpp files only from a file of this name.
  const path = join(lintFolder, `UnifiedSource-${target}.cpp`);
  const lines = sources.map((source) => `#include "${source}" // NOLINT(bugprone-suspicious-include)\n`);
  writeFileSync(path, lines.join(''));
  return path;
}
