// A strict stand-in for OpenAI's chat completions, on loopback. Its answers are scripted.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { setImmediate as nextTurn } from 'node:timers/promises';

export const MODEL_KEY = 'sk-test-0123456789';
const FIELDS = ['model', 'messages', 'stream', 'stream_options'];
const USAGE = { prompt_tokens: 30, completion_tokens: 7, total_tokens: 37 };

function faultIn(request, body) {
  if (request.method !== 'POST' || request.url !== '/v1/chat/completions')
    return [404, 'Unknown request URL'];
  const { authorization = '' } = request.headers;
  if (authorization !== `Bearer ${MODEL_KEY}`)
    return [401, `Incorrect API key provided: ${authorization.slice(7)}`];
  const isMessage = ({ role, content }) =>
    ['system', 'user', 'assistant'].includes(role) && typeof content === 'string';
  if (
    request.headers['content-type'] !== 'application/json' ||
    !body.model ||
    !body.messages?.every(isMessage)
  )
    return [400, 'Invalid model or messages'];
  if (Object.keys(body).some((field) => !FIELDS.includes(field)))
    return [400, 'Unrecognized request argument'];
  return body.stream_options && !body.stream ? [400, 'stream_options needs stream'] : undefined;
}

function streamOf({ model, stream_options: options }, { text, finish = 'stop', isCut }) {
  const event = (fields) =>
    `data: ${JSON.stringify({ id: 'c1', object: 'chat.completion.chunk', model, ...fields })}\r\n\r\n`;
  const choice = (delta, reason = null) => event({ choices: [{ index: 0, delta, finish_reason: reason }] });
  const start = [
    ': waiting\n\n',
    choice({ role: 'assistant', content: '' }),
    ...text.split(/(?= )/).map((content) => choice({ content })),
  ];
  const end = [
    choice({}, finish),
    options?.include_usage ? event({ choices: [], usage: USAGE }) : '',
    'data: [DONE]\n\n',
  ];
  return Buffer.from([...start, ...(isCut ? [] : end)].join(''));
}

/**
 * Push to `script` one step for each request: `{text, finish, isCut}`, `{status, headers}`, `{raw}` for the bytes
 * of a stream, or `{hangs: true}`. `requests` are the bodies, each with `isClosed`.
 */
export async function startModelServer(test) {
  const [script, requests] = [[], []];
  const server = createServer(async (request, response) => {
    const chunks = [];
    for await (const chunk of request) chunks.push(chunk);
    const body = JSON.parse(Buffer.concat(chunks).toString());
    requests.push(body);
    response.on('close', () => (body.isClosed = true));
    const sendJson = (status, json, headers) =>
      response
        .writeHead(status, { 'Content-Type': 'application/json', ...headers })
        .end(JSON.stringify(json));
    const fault = faultIn(request, body);
    const step = fault ? { status: fault[0] } : (script.shift() ?? { status: 418 });
    if (step.hangs) return;
    if (step.status)
      return sendJson(step.status, { error: { message: fault?.[1] ?? 'Scripted' } }, step.headers);
    if (!body.stream) {
      const message = { role: 'assistant', content: step.text };
      return sendJson(200, {
        object: 'chat.completion',
        choices: [{ index: 0, message, finish_reason: 'stop' }],
        usage: USAGE,
      });
    }
    response.writeHead(200, { 'Content-Type': 'text/event-stream; charset=utf-8' });
    const bytes = step.raw ? Buffer.from(step.raw) : streamOf(body, step);
    // Pieces this small part lines and characters.
    for (let at = 0; at < bytes.length; at += 7) {
      response.write(bytes.subarray(at, at + 7));
      await nextTurn();
    }
    response.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  test.after(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}/v1`;
  return { url, script, requests, env: { OPENAI_BASE_URL: `${url}/`, OPENAI_API_KEY: MODEL_KEY } };
}
