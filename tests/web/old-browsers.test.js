// The page must work in Safari 15 and Chrome 90, which no test can run. So its source is checked against
// MDN's tables instead. Language built-ins are covered by the `lib` in resources/web/tsconfig.json.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { transformSync } from 'esbuild';
import ts from 'typescript';

const { api, css } = createRequire(import.meta.url)('@mdn/browser-compat-data');
const WEB = fileURLToPath(new URL('../../resources/web', import.meta.url));
const OLDEST = { safari_ios: 15, chrome_android: 90 };

/** Used only after a check that it exists. */
const DETECTED = [/^Notification\b/, /^Navigator\.vibrate$/, /^Push[A-Z]/, /\.getNotifications$/];
/** Ignored where unknown, at no cost to the user. */
const HARMLESS =
  /^(overscroll-behavior(-x)?|overflow-anchor|scrollbar-width|contain|resize|user-select|cursor)$/;

const filesEnding = (...endings) =>
  readdirSync(WEB, { recursive: true })
    .filter((name) => endings.some((ending) => name.endsWith(ending)))
    .map((name) => join(WEB, name));

/** What the tables do not list is taken to be ours, or as old as the web. */
function isTooNew(feature) {
  if (!feature?.__compat) return false;
  const isMet = ({ version_added: added, prefix, flags, alternative_name: otherName }, oldest) =>
    added && !prefix && !flags && !otherName && Number(added.replace('≤', '')) <= oldest;
  return Object.entries(OLDEST).some(
    ([browser, oldest]) => ![feature.__compat.support[browser]].flat().some((one) => isMet(one, oldest)),
  );
}

function newCssIn(source) {
  const text = source.replace(/\/\*.*?\*\//gs, '');
  const found = (pattern, lookUp) =>
    [...text.matchAll(pattern)]
      .filter((match) => isTooNew(lookUp(...match.slice(1))))
      .map((match) => match[1]);
  return [
    ...found(/^\s*([a-z][a-z-]*):\s/gm, (name) => !HARMLESS.test(name) && css.properties[name]),
    ...found(
      /^\s*(([a-z][a-z-]*): ([a-z-]+));/gm,
      (_, name, value) => !HARMLESS.test(name) && css.properties[name]?.[value],
    ),
    ...found(/:([a-z][a-z-]*)/g, (name) => css.selectors[name]),
    ...found(/@([a-z-]+)/g, (name) => css['at-rules'][name]),
    ...found(/([a-z-]+)\(/g, (name) => css.types[name] ?? css.types.color[name]),
    ...(text.match(/\d([dsl]v[hw]|cq[whib]|r?lh)\b|&/g) ?? []),
  ];
}

/** The type checker says whose member each name is. */
function newApisIn(program, file) {
  const checker = program.getTypeChecker();
  const lineage = (type) => [
    type.symbol?.name,
    ...(type.types ?? type.getBaseTypes() ?? []).flatMap(lineage),
  ];
  const isDom = (node) =>
    checker.getSymbolAtLocation(node)?.declarations?.[0]?.getSourceFile().fileName.includes('lib.dom');
  const found = [];
  const visit = (node) => {
    if (ts.isIdentifier(node) && isDom(node)) {
      const { parent, text } = node;
      if (ts.isPropertyAccessExpression(parent) && parent.name === node) {
        const owners = lineage(checker.getTypeAtLocation(parent.expression));
        const owner = owners.find((name) => api[name]?.[text]);
        if (isTooNew(api[owner]?.[text])) found.push(`${owner}.${text}`);
      } else if (isTooNew(api[text] ?? api.Window[text])) {
        found.push(text);
      }
    }
    ts.forEachChild(node, visit);
  };
  visit(program.getSourceFile(file));
  return found.filter((name) => !DETECTED.some((pattern) => pattern.test(name)));
}

function hasNewSyntax(source) {
  // Chrome has had `?.` since 80; esbuild counts from 91, for a bug with a spread in its arguments.
  const supported = /\?\.\w*\(\.\.\./.test(source) ? {} : { 'optional-chain': true };
  const lowered = (target) =>
    transformSync(source, { target, supported, format: 'esm', loader: 'jsx', jsx: 'automatic' }).code;
  return lowered(['ios15', 'chrome90']) !== lowered('esnext');
}

test('the styles use nothing newer', () => {
  const sample = 'a:has(b) {\n  text-wrap: balance;\n  height: 9dvh;\n  color: color-mix(x);\n}';
  assert.deepEqual(newCssIn(sample), ['text-wrap', 'text-wrap: balance', 'has', 'color-mix', '9dvh']);
  assert.deepEqual(
    filesEnding('.css').flatMap((file) => newCssIn(readFileSync(file, 'utf8'))),
    [],
  );
});

test('every colour is a custom property', () => {
  const rules = filesEnding('.css').map((file) => readFileSync(file, 'utf8').replace(/^\s*--.*$/gm, ''));
  assert.equal(rules.join().match(/#[\da-f]{3,8}\b|\b(rgb|hsl)a?\(|: (white|black)\b/g), null);
});

test('the scripts use no newer syntax', () => {
  assert.equal(hasNewSyntax('/(?<=a)b/.test(c)'), true);
  assert.deepEqual(
    filesEnding('.js', '.jsx').filter((file) => hasNewSyntax(readFileSync(file, 'utf8'))),
    [],
  );
});

test('the scripts use no newer API without checking for it', () => {
  const options = {
    allowJs: true,
    strict: true,
    jsx: ts.JsxEmit.ReactJSX,
    jsxImportSource: 'preact',
    module: ts.ModuleKind.ES2022,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    types: [],
    lib: ['lib.es2021.d.ts', 'lib.dom.d.ts', 'lib.dom.iterable.d.ts'],
    target: ts.ScriptTarget.ES2021,
  };
  const sample = ts.createSourceFile(
    'sample.js',
    'structuredClone(crypto.randomUUID()); document.body.inert;',
    options.target,
  );
  const host = ts.createCompilerHost(options);
  const getSourceFile = (name, ...rest) =>
    name === sample.fileName ? sample : host.getSourceFile(name, ...rest);
  const files = filesEnding('.js', '.jsx');
  const program = ts.createProgram([sample.fileName, ...files], options, { ...host, getSourceFile });
  assert.deepEqual(newApisIn(program, sample.fileName), [
    'structuredClone',
    'Crypto.randomUUID',
    'HTMLElement.inert',
  ]);
  assert.deepEqual(
    files.flatMap((file) => newApisIn(program, file)),
    [],
  );
});
