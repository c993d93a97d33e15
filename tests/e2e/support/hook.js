// Calls a hook as Cursor's manual says that Cursor does.
import { uriPath } from '../../fakes/cursor/paths.js';
import { runCli } from './relay.js';

export const hookPayload = (event, fields) => ({
  hook_event_name: event,
  conversation_id: 'cart',
  generation_id: 'e2d94a10',
  model: 'default',
  cursor_version: '3.30.14',
  workspace_roots: [uriPath('/home/dev/shop')],
  user_email: null,
  transcript_path: null,
  ...fields,
});

export const shellPayload = (command, fields) =>
  hookPayload('beforeShellExecution', {
    command,
    cwd: '',
    sandbox: false,
    tool_use_id: 'call-17\nfc_9',
    ...fields,
  });

/** Resolves with the parsed reply. An object is sent as on Windows, between a BOM and CRLF. */
export async function callHook(dataDir, payload, args = []) {
  const input =
    typeof payload === 'string' || Buffer.isBuffer(payload)
      ? payload
      : `\uFEFF${JSON.stringify(payload)}\r\n`;
  const { status, stdout } = await runCli(['hook', ...args], {
    env: { DATA_DIR: dataDir, HOME: '/home/dev' },
    input,
  });
  if (status !== 0 || /[^\n -~]/.test(stdout)) throw new Error(`The hook ended with ${status}: ${stdout}`);
  return JSON.parse(stdout);
}
