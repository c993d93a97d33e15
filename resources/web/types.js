// The values of docs/protocol.md that this page reads. Types only: browsers never load this file.

/**
 * @typedef {{label: string, type: string, selectorPath: string}} Action
 * @typedef {{code: string, language?: string, filename?: string}} CodeBlock
 * @typedef {{id: string, flatIndex: number}} Placed
 * @typedef {Placed & {type: 'human', text: string, mentions: {name: string}[]}} Human
 * @typedef {Placed & {type: 'assistant', html: string, text: string, codeBlocks: CodeBlock[]}} Assistant
 * @typedef {Placed & {type: 'tool', status: string, action: string, details: string, summaryText?: string}} Tool
 * @typedef {Placed & {type: 'run_command', description: string, command: string, actions: Action[]}} RunCommand
 * @typedef {Human | Assistant | Tool | RunCommand} Message
 */

/**
 * @typedef {object} InboxItem
 * @property {string} id
 * @property {string} chatId
 * @property {string} kind
 * @property {string} description
 * @property {string} [command]
 * @property {string} [warning]
 * @property {string} [commandId]
 * @property {string} [draft]
 * @property {Action[]} actions
 */

/**
 * @typedef {object} OutboxEntry
 * @property {string} commandId
 * @property {string} chatId
 * @property {string} text
 * @property {string} state
 * @property {string} [reason]
 * @property {string} [draft]
 */

/**
 * @typedef {object} State
 * @property {boolean} connected
 * @property {{id: string, title: string}[]} windows
 * @property {string} activeWindowId
 * @property {{id: string, title: string, project: string, windowId: string}[]} chats
 * @property {string} activeChatId
 * @property {string} agentStatus
 * @property {{state: string, detail: string}} health
 * @property {string | null} agentActivityText
 * @property {boolean} agentActivityLive
 * @property {Message[]} messages
 * @property {number} olderMessages
 * @property {InboxItem[]} inbox
 * @property {OutboxEntry[]} outbox
 * @property {{items: {id: string, text: string}[]}} composerQueue
 */

/**
 * @typedef {['splice', string, 'html' | number, number, number, string]} SpliceOp
 * @typedef {['remove', string] | ['put', string | null, Message] | SpliceOp} Op
 * @typedef {{set?: Partial<State>, ops?: Op[]}} Delta
 * @typedef {{commandId: string, ok: boolean, code?: string, error?: string}} Result
 * @typedef {{chatId: string} | {windowId: string}} ViewTarget
 * @typedef {'unpaired' | 'connecting' | 'online' | 'offline'} Link
 */

/**
 * Sends a command now, or returns false and never sends it.
 * @typedef {(name: string, payload: {commandId: string} & Record<string, unknown>) => boolean} Send
 */

export {};
