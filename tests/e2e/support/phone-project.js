// Files for the phone to look at.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { removeAfter } from './temporary-folder.js';

/** `files` maps a path to its content, or to `null` to delete it. */
function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    const file = join(folder, name);
    mkdirSync(dirname(file), { recursive: true });
    if (content === null) rmSync(file);
    else writeFileSync(file, content);
  }
}

/** A folder that lasts for one test: a repository with `committed` in it, or without that a plain one. */
export function makeProject(test, committed) {
  const parent = mkdtempSync(join(tmpdir(), 'project-'));
  const path = join(parent, 'shop');
  mkdirSync(path);
  removeAfter(test, parent);
  const git = (line) => execFileSync('git', line.split(' '), { cwd: path, env: { PATH: process.env.PATH } });
  if (committed) {
    writeFiles(path, committed);
    git('init -qb main');
    git('add .');
    git('-c user.name=Dev -c user.email=dev@example.com commit -qm First');
  }
  return { path, write: (files) => writeFiles(path, files) };
}

export function writePlan(relay, filename, text) {
  writeFiles(relay.folder, { [`.cursor/plans/${filename}`]: text });
}

/** Hands the page's file picker new images: noise, which no encoder can squeeze, or a smooth gradient. */
export async function attachImages(page, images) {
  await page.evaluate(async (wanted) => {
    const files = new DataTransfer();
    for (const { name, type = 'image/jpeg', width, height, isNoise } of wanted) {
      const canvas = Object.assign(document.createElement('canvas'), { width, height });
      const context = canvas.getContext('2d');
      context.fillStyle = context.createLinearGradient(0, 0, width, height);
      context.fillStyle.addColorStop(0, 'teal');
      context.fillStyle.addColorStop(1, 'orange');
      context.fillRect(0, 0, width, height);
      if (isNoise) {
        const noise = context.createImageData(width, height);
        for (let at = 0; at < noise.data.length; at++)
          noise.data[at] = at % 4 === 3 || Math.random() < 0.5 ? 255 : 0;
        context.putImageData(noise, 0, 0);
      }
      files.items.add(new File([await new Promise((done) => canvas.toBlob(done, type, 1))], name, { type }));
    }
    const picker = document.querySelector('input[type=file]');
    picker.files = files.files;
    picker.dispatchEvent(new Event('change'));
  }, images);
}
