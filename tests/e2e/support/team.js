// A project that is open in Cursor with a chat under way, and an agent's way to our MCP server.
import { mkdirSync, mkdtempSync, readFileSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { freePort } from './ports.js';
import { removeAfter } from './temporary-folder.js';

export function newFolder(test) {
  const top = realpathSync(mkdtempSync(join(tmpdir(), 'team-')));
  removeAfter(test, top);
  mkdirSync(join(top, 'shop'));
  return join(top, 'shop');
}

/** For any kind of scene. */
export async function teamOptions(test, { env, ...options } = {}) {
  return {
    path: newFolder(test),
    chat: { id: 'cart', title: 'Cart' },
    env: { MCP_PORT: String(await freePort()), ...env },
    async prepare(win) {
      await win.addHuman('Build the cart');
      await win.addAssistant('On it.');
    },
    ...options,
  };
}

export const mcpEntryIn = (folder) =>
  JSON.parse(readFileSync(join(folder, '.cursor/mcp.json'), 'utf8')).mcpServers['cursor-remote'];

/** Integrates the folder, and connects as Cursor would. `call` resolves with the tool's JSON, or `{error}`. */
export async function connectAgent(test, relay, folder) {
  await relay.cli('integrate', folder);
  const { url, headers } = mcpEntryIn(folder);
  const mcp = new Client({ name: 'cursor-vscode', version: '1.0.0' });
  await mcp.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } }));
  test.after(() => mcp.close());
  async function call(name, args) {
    const { isError, content } = await mcp.callTool({ name, arguments: args });
    return isError ? { error: content[0].text } : JSON.parse(content[0].text);
  }
  return { mcp, call, url, headers };
}

export const promptsTo = async (win, chatId) =>
  (await win.prompts()).filter((prompt) => prompt.chatId === chatId).map(({ text }) => text);

/** The id of the chat that got this task. */
export const chatWith = async (win, task) =>
  (await win.prompts()).find(({ text }) => text.startsWith(task)).chatId;
