import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

const WEB = new URL('../../resources/web/', import.meta.url);
const read = (path) => readFileSync(new URL(`.${path}`, WEB), 'utf8');
const matches = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);

test('index.html preloads exactly the modules that its scripts import', () => {
  const html = read('/index.html');
  const scripts = matches(html, /<script type="module" src="(.*?)"/g);
  const needed = new Set(scripts);
  for (const path of needed)
    for (const name of matches(read(path), /^import [^(;]*? from '(.*?)';/gm))
      needed.add(new URL(name, `file://${path}`).pathname);
  const preloaded = matches(html, /<link rel="modulepreload" href="(.*?)"/g);
  assert.deepEqual([...scripts, ...preloaded].sort(), [...needed].sort());
});
