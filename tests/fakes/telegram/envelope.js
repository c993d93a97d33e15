// The four ways in which a call can carry its arguments.
import { buffer } from 'node:stream/consumers';

export class Upload {
  constructor(name, bytes, type) {
    Object.assign(this, { name, bytes, type });
  }
}

function readPart(part) {
  const headersEnd = part.indexOf('\r\n\r\n');
  const headers = part.subarray(0, headersEnd).toString();
  const bytes = part.subarray(headersEnd + 4);
  const disposition = (key) => {
    const [, quoted, bare] =
      new RegExp(`;\\s*${key}=(?:"((?:\\\\.|[^"])*)"|([^;\\r]*))`, 'i').exec(headers) ?? [];
    return quoted?.replace(/\\(.)/g, '$1') ?? bare;
  };
  const [name, fileName] = [disposition('name'), disposition('filename')];
  if (headersEnd < 0 || !name) throw new Error('A part has no name');
  const type = /content-type:\s*([^;\r]+)/i.exec(headers)?.[1];
  return [name, fileName === undefined ? bytes.toString() : new Upload(fileName, bytes, type)];
}

function readMultipart(body, contentType) {
  const delimiter = `\r\n--${/boundary="?([^";]+)/i.exec(contentType)?.[1]}`;
  const [, ...parts] = `\r\n${body.toString('latin1')}`.split(delimiter);
  if (!parts.pop()?.startsWith('--')) throw new Error('The last boundary is missing');
  const fields = new Map(parts.map((part) => readPart(Buffer.from(part, 'latin1'))));
  for (const [name, value] of fields) {
    const attached = typeof value === 'string' && /^attach:\/\/(.+)/.exec(value)?.[1];
    if (!(fields.get(attached) instanceof Upload)) continue;
    fields.set(name, fields.get(attached));
    fields.delete(attached);
  }
  return fields;
}

function readBody(body, contentType = '') {
  if (body.length === 0) return [];
  if (/^application\/json/i.test(contentType)) return Object.entries(JSON.parse(body));
  if (/^application\/x-www-form-urlencoded/i.test(contentType)) return new URLSearchParams(body.toString());
  if (/^multipart\/form-data/i.test(contentType)) return readMultipart(body, contentType);
  throw new Error(`Unknown content type "${contentType}"`);
}

/** A body that cannot be read counts as no arguments. */
export async function readArguments(request, url, violate) {
  const body = await buffer(request);
  try {
    return Object.fromEntries([...readBody(body, request.headers['content-type']), ...url.searchParams]);
  } catch (error) {
    violate('unreadable-body', error.message);
    return Object.fromEntries(url.searchParams);
  }
}
