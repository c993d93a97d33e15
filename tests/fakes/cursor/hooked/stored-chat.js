// One chat's rows in the database.
import { createHash, randomUUID } from 'node:crypto';
import { asBytes, asText, DECOY_SECRET, put } from '../database.js';
import { fsPath, uriPath } from '../paths.js';

const CHUNK_SIZE = 256;
const uriOf = (path) => ({ scheme: 'file', path: uriPath(path), fsPath: fsPath(path) });

export class StoredChat {
  #store;
  #chat;
  #chunks = [];
  #room = 0;
  #count = 0;
  #status = 'none';
  #isWaiting = false;
  #createdAt;
  #updatedAt;

  /** `chat` has `id`, `title`, `folder`, `layout`, and perhaps `worktree` or `parentId`. */
  constructor(store, chat, time = Date.now()) {
    this.#store = store;
    this.#chat = chat;
    this.#createdAt = time;
    this.#put(`checkpointId:${chat.id}:1`, () => DECOY_SECRET);
    this.touch(time);
  }

  /** Type 1 is the user's, 2 the agent's. */
  add(type, fields) {
    const bubbleId = randomUUID() + (this.#count % 5 === 3 ? '/s:2' : '');
    const bubble = { bubbleId, type, text: '', createdAt: new Date().toISOString(), ...fields };
    if (this.#room === 0) {
      // Any chunk may be short, so the first one is.
      this.#room = this.#chunks.length === 0 ? 3 : CHUNK_SIZE;
      this.#chunks.push([]);
      this.#putLeftover();
    }
    const chunk = this.#chunks.at(-1);
    chunk.push({ bubbleId, type });
    this.#room--;
    this.#count++;
    this.#putChunk(this.#chunks.length - 1, chunk);
    this.#putBubble(bubble);
    return bubble;
  }

  addTool(name, toolCallId, params) {
    const text = JSON.stringify(params);
    const tool = name === 'run_terminal_command_v2' ? 15 : undefined;
    return this.add(2, {
      toolFormerData: { tool, name, status: 'loading', toolCallId, params: text, rawArgs: text },
    });
  }

  updateTool(bubble, fields) {
    Object.assign(bubble.toolFormerData, fields);
    this.#putBubble(bubble);
  }

  setWaiting(isWaiting) {
    this.#isWaiting = isWaiting;
    this.touch();
  }

  /** The status is written only here, so during a turn it is the last turn's. */
  endTurn(status) {
    this.#status = status === 'aborted' ? 'aborted' : 'completed';
    this.setWaiting(false);
  }

  touch(time = Date.now()) {
    this.#updatedAt = time;
    this.#put(`composerData:${this.#chat.id}`, () => this.#data());
    this.#store.change(`header:${this.#chat.id}`, () => this.#headerRow());
  }

  #put(key, toValue, encode = asText) {
    this.#store.change(key, () => put('cursorDiskKV', key, encode(JSON.stringify(toValue()))));
  }

  #putBubble(bubble) {
    // Cursor stores some values as text and some as bytes.
    this.#put(
      `bubbleId:${this.#chat.id}:${bubble.bubbleId}`,
      () => bubble,
      this.#count % 2 ? asBytes : asText,
    );
    this.touch();
  }

  #putChunk(index, chunk) {
    if (this.#chat.layout !== 'chunked') return;
    this.#put(`composerConvHeaders:${this.#chat.id}:${String(index).padStart(6, '0')}`, () => chunk);
  }

  /** A chunk after the declared ones, which is no part of the chat. */
  #putLeftover() {
    const header = { bubbleId: 'leftover', type: 2 };
    this.#putChunk(this.#chunks.length, [header]);
    this.#put(`bubbleId:${this.#chat.id}:leftover`, () => ({ ...header, text: DECOY_SECRET }));
  }

  #data() {
    const { id, title, layout, parentId } = this.#chat;
    const headerLog = {
      generation: 1,
      chunkSize: CHUNK_SIZE,
      chunkCount: this.#chunks.length,
      count: this.#count,
    };
    return {
      composerId: id,
      name: title,
      status: this.#status,
      modelConfig: { modelName: 'default', maxMode: false },
      subagentInfo: parentId && { parentComposerId: parentId, rootParentConversationId: parentId },
      ...(layout === 'chunked'
        ? { _v: 18, fullConversationHeadersOnly: [], headerLog }
        : { _v: 16, fullConversationHeadersOnly: this.#chunks.flat() }),
    };
  }

  #headerRow() {
    const { id, title, folder, worktree, parentId } = this.#chat;
    const workspace = { id: createHash('md5').update(folder).digest('hex'), uri: uriOf(folder) };
    const place = worktree
      ? { type: 'worktree', worktreePath: fsPath(worktree), sourceRepoRootPath: fsPath(folder) }
      : { type: 'local' };
    const header = {
      composerId: id,
      name: title,
      createdAt: this.#createdAt,
      lastUpdatedAt: this.#updatedAt,
      unifiedMode: 'agent',
      workspaceIdentifier: workspace,
      agentLocation: { ...place, status: 'active', environment: workspace },
      hasBlockingPendingActions: this.#isWaiting,
      isDraft: this.#count === 0,
      isArchived: false,
    };
    const columns = [
      asText(id),
      asText(workspace.id),
      this.#createdAt,
      this.#updatedAt,
      0,
      parentId ? 1 : 0,
      this.#updatedAt,
      'NULL',
      asText(JSON.stringify(header)),
    ];
    return `INSERT OR REPLACE INTO composerHeaders VALUES (${columns.join(', ')});`;
  }
}
