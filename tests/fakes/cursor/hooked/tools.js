// The agent's tools, each as the sequence of hooks, cards and rows that it causes.
import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { fsPath } from '../paths.js';
import { StoredChat } from './stored-chat.js';
import { ToolCall } from './tool-call.js';
import { unlessAborted } from './turn.js';

/** `allow` is not looked at: it skips no card. */
function needsCard({ options, chance }, { permission }, command) {
  if (permission === 'ask') return true;
  if (options.runMode === 'everything') return false;
  if (options.allowlist.some((start) => `${command} `.startsWith(`${start} `))) return false;
  return options.runMode === 'allowlist' || chance(options.reviewCardChance);
}

export const shellTool = (command, cwd = '') => ({
  name: 'Shell',
  storedName: 'run_terminal_command_v2',
  input: { command, cwd, timeout: 30_000 },
  inTranscript: ['Shell', { command }],
  about: { command },
});

export function shell(turn, agent, command, { output = '', exitCode = 0, cwd = '' }) {
  const { world, chat } = turn;
  const call = new ToolCall(turn, agent, shellTool(command, cwd));
  const usesHostLog = world.options.cardLog === 'agent-host';
  const logInHost = (message, fields) =>
    usesHostLog && world.log.agentHost(chat, message, { toolCallId: call.id, ...fields });
  const common = { command, sandbox: false, tool_use_id: call.id };

  return call.run(async () => {
    const answer = await call.askHooks('beforeShellExecution', { ...common, cwd }, command);
    if (answer.permission === 'deny') return call.deny(answer);
    logInHost('Smart Mode shell preflight state', { conversationId: agent.id });
    let isAllowed = true;
    if (needsCard(world, answer, command)) {
      logInHost('Shell permissions: prompting for empty allowlist');
      // renderer.log misses a subagent's cards.
      isAllowed = await call.showCard(!usesHostLog && agent === chat);
    }
    logInHost(`Shell stream: approval gate ${isAllowed ? 'allowed' : 'denied'}`);
    if (!isAllowed) return call.skip();

    const result = { output, exitCode };
    call.complete('ran', result);
    return afterwards(async () => {
      await call.fire('afterShellExecution', { ...common, output, duration: call.duration }, command);
      if (exitCode === 0) await call.report(result);
      else await call.reportFailure('error', output || `Exit code ${exitCode}`);
    });
  });
}

/** A subagent that runs one command. It has a conversation of its own, and fires no `stop`. */
export function subagentShell(turn, command, options) {
  const { world, chat } = turn;
  const id = randomUUID();
  const task = `Run ${command}`;
  const type = 'generalPurpose';
  const input = { description: task, prompt: task, subagent_type: type };
  const call = new ToolCall(turn, chat, { name: 'Task', storedName: 'task_v2', input, about: { command } });
  const common = { subagent_id: id, subagent_type: type, task, parent_conversation_id: chat.id };

  return call.run(async () => {
    const start = { ...common, tool_call_id: call.id, subagent_model: 'default', is_parallel_worker: false };
    const answer = await call.askHooks('subagentStart', start, type);
    if (answer.permission === 'deny' || answer.permission === 'ask') return call.deny(answer);
    const { folder, worktree, layout } = chat;
    const agent = {
      id,
      transcript: chat.transcript.ofSubagent(id),
      stored: new StoredChat(world.store, { id, title: task, folder, worktree, layout, parentId: chat.id }),
      hookFields: {
        conversation_id: id,
        parent_agent_id: chat.id,
        parent_tool_call_id: call.id,
        transcript_path: null,
      },
    };
    agent.transcript.prompt(task);
    agent.stored.add(1, { text: task });
    const outcome = await shell(turn, agent, command, options);
    await afterwards(async () => {
      const result = { summary: `The command's outcome: ${outcome}.` };
      call.complete('subagent-ended', result);
      agent.transcript.end('completed');
      agent.stored.endTurn('completed');
      const counts = {
        duration_ms: Math.round(call.duration),
        message_count: 2,
        tool_call_count: 1,
        loop_count: 0,
      };
      const child = { child_conversation_id: id, agent_transcript_path: agent.transcript.announcedPath };
      const ending = { status: 'completed', description: task, modified_files: [] };
      await call.fire('subagentStop', { ...common, ...result, ...counts, ...child, ...ending }, type);
      await call.report(result);
    });
    return outcome;
  });
}

/** A file is really read or written only inside the chat's own folder, and only if that exists. */
function fileOf({ folder, worktree }, relativePath) {
  const root = resolve(worktree ?? folder);
  const path = resolve(root, relativePath);
  const isReal = path.startsWith(`${root}/`) && existsSync(root);
  return {
    file: path,
    path: fsPath(path),
    isReal,
    content: isReal && existsSync(path) ? readFileSync(path, 'utf8') : '',
  };
}

export function edit(turn, relativePath, { oldText = '', newText = '' }) {
  const { file, path, isReal, content: before } = fileOf(turn.chat, relativePath);
  const content = oldText && before.includes(oldText) ? before.replace(oldText, () => newText) : newText;
  const change = { old_string: oldText, new_string: newText };
  const call = new ToolCall(turn, turn.chat, {
    name: 'Write',
    storedName: 'edit_file_v2',
    input: { file_path: path, content },
    inTranscript: oldText ? ['StrReplace', { path, ...change }] : ['Write', { path, contents: content }],
    about: { path },
  });
  return call.run(async () => {
    const answer = await call.askHooks();
    if (answer.permission === 'deny') return call.deny(answer);
    const result = { file_path: path, success: true };
    call.complete('edited', result);
    if (isReal) {
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, content);
    }
    return afterwards(async () => {
      await call.fire('afterFileEdit', { file_path: path, edits: [change] });
      await call.report(result);
    });
  });
}

export function read(turn, relativePath) {
  const { path, content } = fileOf(turn.chat, relativePath);
  const call = new ToolCall(turn, turn.chat, {
    name: 'Read',
    storedName: 'read_file_v2',
    input: { file_path: path },
    inTranscript: ['Read', { path }],
    about: { path },
  });
  return call.run(async () => {
    const answer = await call.askHooks('beforeReadFile', { file_path: path, content, attachments: [] });
    if (answer.permission === 'deny') return call.deny(answer);
    const result = { file_path: path, content_length: content.length };
    call.complete('read', result);
    return afterwards(() => call.report(result));
  });
}

export function mcp(turn, name, args, { server = 'tools', output = '' }) {
  const call = new ToolCall(turn, turn.chat, {
    name: `MCP:${name}`,
    storedName: `mcp-${server}-${name}`,
    input: args,
    inTranscript: ['CallMcpTool', { server, toolName: name, arguments: args }],
    about: { command: name },
  });
  const common = {
    tool_name: name,
    tool_input: JSON.stringify(args),
    tool_use_id: call.id,
    mcp_server_name: server,
  };
  return call.run(async () => {
    const answer = await call.askHooks('beforeMCPExecution', { ...common, command: server });
    if (answer.permission === 'deny') return call.deny(answer);
    if (needsCard(turn.world, answer, `MCP:${name}`) && !(await call.showCard(true))) return call.skip();
    const result = { content: [{ type: 'text', text: output }], isError: false };
    call.complete('ran', result);
    return afterwards(async () => {
      await call.fire('afterMCPExecution', {
        ...common,
        result_json: JSON.stringify(result),
        duration: call.duration,
      });
      await call.report(result);
    });
  });
}

/** A native question, which no hook hears of. */
export function ask(turn, { title, questions }) {
  const input = { title, questions };
  const call = new ToolCall(turn, turn.chat, {
    name: 'AskQuestion',
    storedName: 'ask_question',
    input,
    about: { title },
  });
  return call.run(async () => {
    call.note('question');
    call.store({ additionalData: { status: 'pending' } });
    const answers = await turn.waitForDesk({ kind: 'question', ...input }, true);
    call.store({ additionalData: { status: 'submitted' } });
    call.complete('answered', { answers });
    return 'ran';
  });
}

/** A tool that has had its effect ran, even if the turn ends while hooks are being told. */
async function afterwards(tellHooks) {
  await unlessAborted(tellHooks);
  return 'ran';
}
