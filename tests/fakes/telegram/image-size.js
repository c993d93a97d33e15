const PNG_SIGNATURE = '89504e470d0a1a0a';
const JPEG_FRAME_MARKERS = [0xc0, 0xc1, 0xc2];

function jpegSize(bytes) {
  for (let at = 2; at + 9 <= bytes.length; at += 2 + bytes.readUInt16BE(at + 2))
    if (JPEG_FRAME_MARKERS.includes(bytes[at + 1]))
      return { width: bytes.readUInt16BE(at + 7), height: bytes.readUInt16BE(at + 5) };
  return undefined;
}

/** The size that a PNG or JPEG declares, or nothing for other bytes. */
export function imageSize(bytes) {
  if (bytes.length >= 24 && bytes.toString('hex', 0, 8) === PNG_SIGNATURE)
    return { width: bytes.readUInt32BE(16), height: bytes.readUInt32BE(20) };
  return bytes.toString('hex', 0, 2) === 'ffd8' ? jpegSize(bytes) : undefined;
}
