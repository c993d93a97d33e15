// Takes a request from its path to its reply.
import { STATUS_CODES } from 'node:http';
import { decodeArguments } from './arguments.js';
import { readArguments } from './envelope.js';
import { TelegramError } from './errors.js';
import * as bot from './methods/bot.js';
import * as editing from './methods/editing.js';
import * as polling from './methods/polling.js';
import * as sending from './methods/sending.js';
import * as topics from './methods/topics.js';

const METHODS = { ...bot, ...editing, ...polling, ...sending, ...topics };
const BAD_GATEWAY = '<html><head><title>502 Bad Gateway</title></head><body>502 Bad Gateway</body></html>';

const properName = (name) => Object.keys(METHODS).find((each) => each.toLowerCase() === name.toLowerCase());

function checkToken(world, token) {
  if (!/^[1-9]\d*:.+/.test(token)) throw new TelegramError(401, 'Unauthorized: invalid token specified');
  if (token !== world.token) throw new TelegramError(401, 'Unauthorized');
}

const jsonReply = (status, body) => ({ status, type: 'application/json', body: JSON.stringify(body) });

function refusalReply({ status, description = STATUS_CODES[status], parameters }) {
  return { ...jsonReply(status, { ok: false, error_code: status, description, parameters }), description };
}

async function catchingRefusals(makeReply) {
  try {
    return await makeReply();
  } catch (error) {
    if (error instanceof TelegramError) return refusalReply(error);
    throw error;
  }
}

async function methodReply(world, call, { token, violate, signal }) {
  checkToken(world, token);
  if (!properName(call.method)) {
    violate('unknown-method', call.method);
    throw new TelegramError(404, 'Not Found: method not found');
  }
  const { takes, run } = METHODS[call.method];
  call.params = decodeArguments(call.params, takes, violate);
  return replyDespiteFaults(world, call, async () => {
    const result = await run(call.params, { ...world, violate, signal });
    return jsonReply(200, { ok: true, result });
  });
}

function fileReply(world, call, { token }) {
  checkToken(world, token);
  return replyDespiteFaults(world, call, () => ({
    status: 200,
    type: 'application/octet-stream',
    body: world.files.download(call.params.file_path),
  }));
}

/** Returns nothing when the fault is that no reply comes. */
async function replyDespiteFaults(world, call, makeReply) {
  const fault = world.faults.take(call);
  if (!fault) return makeReply();
  call.fault = fault;
  if (fault.status) return refusalReply(fault);
  if (fault === 'html-502') return { status: 502, type: 'text/html', body: BAD_GATEWAY };
  if (fault instanceof Promise) return (await Promise.all([catchingRefusals(makeReply), fault]))[0];
  if (fault === 'reset-after-effect') await catchingRefusals(makeReply);
  return undefined;
}

function send(response, { status, type, body }) {
  response.writeHead(status, { 'content-type': type, 'content-length': Buffer.byteLength(body) }).end(body);
}

export async function handleRequest(world, request, response) {
  const url = new URL(request.url, 'http://127.0.0.1');
  const path = url.pathname.replace(/%3A/i, ':');
  const [, isFile, token, name] = /^(\/file)?\/bot([^/]*)\/(.*)$/.exec(path) ?? [];
  if (name === undefined) return send(response, refusalReply({ status: 404 }));

  const method = isFile ? 'file' : (properName(name) ?? name);
  const violate = (kind, detail) => world.violations.push({ kind, method, detail });
  const hangUp = new AbortController();
  response.on('close', () => hangUp.abort());
  const params = isFile ? { file_path: name } : await readArguments(request, url, violate).catch(() => null);
  if (!params) return request.socket.destroy();

  world.clock.ringDue();
  const call = { method, params, at: world.clock.now(), status: undefined, description: undefined };
  world.calls.push(call);
  const context = { token, violate, signal: hangUp.signal };
  const reply = await catchingRefusals(() => (isFile ? fileReply : methodReply)(world, call, context));
  if (hangUp.signal.aborted || call.fault === 'hang') return undefined;
  if (!reply) return request.socket.resetAndDestroy();
  Object.assign(call, { status: reply.status, description: reply.description });
  return send(response, reply);
}
