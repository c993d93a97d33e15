import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const PIXELS_PER_MODULE = 6;
/** Each character is two modules, one above the other. A terminal draws its ink light on dark. */
const INKED_HALVES = ['█▀', '█▄'];

/** Reads the QR code in a terminal's text as a camera would, with `zbarimg`. */
export function scanQrCode(text) {
  const enlarge = (items) => items.flatMap((item) => Array(PIXELS_PER_MODULE).fill(item));
  const lines = text.split('\n').filter((line) => /^█[█▀▄ ]+$/.test(line));
  const rows = enlarge(
    lines.flatMap((line) =>
      INKED_HALVES.map((inked) => Buffer.from(enlarge([...line].map((c) => (inked.includes(c) ? 255 : 0))))),
    ),
  );
  const folder = mkdtempSync(join(tmpdir(), 'qr-'));
  try {
    const picture = join(folder, 'code.pgm');
    writeFileSync(
      picture,
      Buffer.concat([Buffer.from(`P5 ${rows[0].length} ${rows.length} 255\n`), ...rows]),
    );
    const options = ['--quiet', '--raw', '--nodbus', '-Sdisable', '-Sqrcode.enable'];
    return String(execFileSync('zbarimg', [...options, picture])).trim();
  } finally {
    rmSync(folder, { recursive: true });
  }
}
