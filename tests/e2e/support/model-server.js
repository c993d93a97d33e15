// A strict stand-in for OpenAI's chat completions and embeddings, on loopback. Its answers are scripted.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { setImmediate as nextTurn } from 'node:timers/promises';

export const MODEL_KEY = 'sk-test-0123456789';
const FIELDS = new Map([
  ['/v1/chat/completions', ['model', 'messages', 'stream', 'stream_options', 'tools', 'temperature']],
  ['/v1/embeddings', ['model', 'input', 'encoding_format']],
]);
const USAGE = { prompt_tokens: 30, completion_tokens: 7, total_tokens: 37 };
const NAME = /^[\w-]{1,64}$/;

function isJson(text) {
  try {
    return Boolean(JSON.parse(text));
  } catch {
    return false;
  }
}

/** Each call must be answered, once, by the messages that follow it at once. */
function faultInMessages(messages) {
  let open = [];
  for (const { role, content, tool_calls: calls = [], tool_call_id: answered } of messages) {
    if (!['system', 'user', 'assistant', 'tool'].includes(role) || typeof content !== 'string')
      return 'Invalid message';
    if (role === 'tool' && !open.includes(answered))
      return 'A tool message must answer a preceding tool call';
    if (role !== 'tool' && open.length > 0) break;
    if (
      !calls.every(
        (call) =>
          call.id &&
          call.type === 'function' &&
          NAME.test(call.function.name) &&
          isJson(call.function.arguments),
      )
    )
      return 'Invalid tool call';
    open = role === 'tool' ? open.filter((id) => id !== answered) : calls.map(({ id }) => id);
    if (new Set(open).size < open.length) return 'Duplicate tool call id';
  }
  return open.length > 0 ? 'Tool calls must be followed by their tool messages' : undefined;
}

function faultInBody(url, body) {
  if (!body.model) return 'Invalid model';
  if (Object.keys(body).some((field) => !FIELDS.get(url).includes(field)))
    return 'Unrecognized request argument';
  if (url === '/v1/embeddings')
    return body.input?.length > 0 && body.input.every(Boolean) ? undefined : 'Invalid input';
  const isTool = (tool) =>
    tool.type === 'function' && NAME.test(tool.function.name) && tool.function.parameters.type === 'object';
  if (body.tools && !(body.tools.length > 0 && body.tools.every(isTool))) return 'Invalid tools';
  if (body.stream_options && !body.stream) return 'stream_options needs stream';
  return body.messages?.length > 0 ? faultInMessages(body.messages) : 'Invalid messages';
}

function faultIn(request, body, key) {
  if (request.method !== 'POST' || !FIELDS.has(request.url)) return [404, 'Unknown request URL'];
  const { authorization = '' } = request.headers;
  if (authorization !== `Bearer ${key}`)
    return [401, `Incorrect API key provided: ${authorization.slice(7)}`];
  const fault =
    request.headers['content-type'] === 'application/json' ? faultInBody(request.url, body) : 'Not JSON';
  return fault && [400, fault];
}

let callsMade = 0;
const callOf = ([name, args, id = `call_${++callsMade}`]) => ({
  id,
  type: 'function',
  function: { name, arguments: typeof args === 'string' ? args : JSON.stringify(args) },
});

/** The calls begin one after another, and then their arguments come mixed. */
function callDeltas(calls) {
  const starts = calls.map((call, index) => ({
    ...call,
    index,
    function: { name: call.function.name, arguments: '' },
  }));
  const halves = [0, 1].flatMap((half) =>
    calls.map(({ function: { arguments: text } }, index) => {
      const characters = [...text];
      const middle = characters.length >> 1;
      return {
        index,
        function: { arguments: (half ? characters.slice(middle) : characters.slice(0, middle)).join('') },
      };
    }),
  );
  return [...starts, ...halves].map((piece) => ({ tool_calls: [piece] }));
}

function streamOf({ model, stream_options: options }, { text = '', finish = 'stop', isCut }, calls) {
  const event = (fields) =>
    `data: ${JSON.stringify({ id: 'c1', object: 'chat.completion.chunk', model, ...fields })}\r\n\r\n`;
  const choice = (delta, reason = null) => event({ choices: [{ index: 0, delta, finish_reason: reason }] });
  const start = [
    ': waiting\n\n',
    choice({ role: 'assistant', content: '' }),
    ...text.split(/(?= )/).map((content) => choice({ content })),
    ...callDeltas(calls).map((delta) => choice(delta)),
  ];
  const end = [
    choice({}, calls.length > 0 ? 'tool_calls' : finish),
    options?.include_usage ? event({ choices: [], usage: USAGE }) : '',
    'data: [DONE]\n\n',
  ];
  return Buffer.from([...start, ...(isCut ? [] : end)].join(''));
}

function wholeOf({ text = null }, calls) {
  const message = { role: 'assistant', content: text, ...(calls.length > 0 && { tool_calls: calls }) };
  const choice = { index: 0, message, finish_reason: calls.length > 0 ? 'tool_calls' : 'stop' };
  return { object: 'chat.completion', choices: [choice], usage: USAGE };
}

/** A text's vector says which of `meanings` it has. They are listed out of order, as their indexes allow. */
function embeddingsOf({ input, model, encoding_format: format }, meanings) {
  const data = input.map((text, index) => {
    const vector = meanings.map((meaning) => (meaning.test(text) ? 1 : 0));
    const packed = Buffer.from(Float32Array.from(vector).buffer).toString('base64');
    return { object: 'embedding', index, embedding: format === 'base64' ? packed : vector };
  });
  return { object: 'list', model, data: data.reverse(), usage: { prompt_tokens: 5, total_tokens: 5 } };
}

/**
 * Push to `script` one step for each chat request: `{text, calls, finish, isCut}`, where a call is `[name, arguments,
 * id?]`; `{status, headers, message}`; `{raw}` for the bytes of a stream; or `{hangs: true}`. `requests` are the bodies,
 * each with `isClosed`, and `faults` what was wrong with any. Embeddings fail until there are `meanings`, which are patterns.
 */
export async function startModelServer(test, key = MODEL_KEY) {
  const [script, requests, faults, meanings] = [[], [], [], []];
  const server = createServer(async (request, response) => {
    const chunks = [];
    for await (const chunk of request) chunks.push(chunk);
    const body = JSON.parse(Buffer.concat(chunks).toString());
    const sendJson = (status, json, headers) =>
      response
        .writeHead(status, { 'Content-Type': 'application/json', ...headers })
        .end(JSON.stringify(json));
    const fault = faultIn(request, body, key);
    requests.push(body);
    response.on('close', () => (body.isClosed = true));
    if (fault) {
      faults.push(fault[1]);
      return sendJson(fault[0], { error: { message: fault[1] } });
    }
    if (body.input)
      return meanings.length > 0
        ? sendJson(200, embeddingsOf(body, meanings))
        : sendJson(404, { error: { message: 'No such model' } });
    const step = script.shift() ?? { status: 418 };
    if (step.hangs) return;
    if (step.status)
      return sendJson(step.status, { error: { message: step.message ?? 'Scripted' } }, step.headers);
    const calls = (step.calls ?? []).map(callOf);
    if (!body.stream) return sendJson(200, wholeOf(step, calls));
    response.writeHead(200, { 'Content-Type': 'text/event-stream; charset=utf-8' });
    const bytes = step.raw ? Buffer.from(step.raw) : streamOf(body, step, calls);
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
  return {
    url,
    script,
    requests,
    faults,
    meanings,
    env: { OPENAI_BASE_URL: `${url}/`, OPENAI_API_KEY: key },
  };
}
