// The values of docs/protocol.md that this page reads. Types only: browsers never load this file.

/**
 * @typedef {{label: string, type: string, selectorPath: string, disabled?: boolean}} Action
 * @typedef {{kind: string, text: string}} DiffLine
 * @typedef {{code: string, language?: string, filename?: string, diffLines?: DiffLine[]}} CodeBlock
 * @typedef {{id: string, flatIndex: number, origin?: string}} Placed
 * @typedef {Placed & {type: 'human', text: string, mentions: {name: string}[], images?: number}} Human
 * @typedef {Placed & {type: 'assistant', html: string, text: string, codeBlocks: CodeBlock[]}} Assistant
 * @typedef {{status: string, action: string, details: string, summaryText?: string, actions?: Action[]}} Call
 * @typedef {{filename?: string, additions?: number, deletions?: number, diffBlock?: CodeBlock}} Edit
 * @typedef {Placed & {type: 'tool'} & Call & Edit} Tool
 * @typedef {Placed & {type: 'run_command', description: string, command: string, actions: Action[]}} RunCommand
 * @typedef {Placed & {type: 'thought', action: string, details: string}} Thought
 * @typedef {{todosCompleted: number, todosTotal: number, todos?: {text: string, status: string}[]}} Todos
 * @typedef {{label: string, title: string, description?: string, model?: string, actions?: Action[]}} Proposal
 * @typedef {Placed & {type: 'plan'} & Proposal & Todos} Plan
 * @typedef {Human | Assistant | Tool | RunCommand | Thought | Plan | (Placed & {type: 'loading'})} Message
 */

/**
 * @typedef {{isFreeform: boolean, isSelected: boolean, typed: string}} Answer
 * @typedef {{letter: string, label: string, selectorPath: string} & Answer} QuestionOption
 * @typedef {{number: string, text: string, allowsMultiple: boolean, options: QuestionOption[]}} Question
 * @typedef {{questions: Question[], continueSelectorPath: string, continueDisabled: boolean}} Questionnaire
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
 * @property {Questionnaire | null} questionnaire
 */

/**
 * @typedef {['splice', string, 'html' | number, number, number, string]} SpliceOp
 * @typedef {['remove', string] | ['put', string | null, Message] | SpliceOp} Op
 * @typedef {{set?: Partial<State>, ops?: Op[]}} Delta
 * @typedef {{commandId: string, ok: boolean, code?: string, error?: string, data?: any}} Result
 * @typedef {{chatId: string} | {windowId: string}} ViewTarget
 * @typedef {'unpaired' | 'connecting' | 'online' | 'offline'} Link
 */

/**
 * Sends a command now, or returns false and never sends it.
 * @typedef {(name: string, payload: {commandId: string} & Record<string, unknown>) => boolean} Send
 */

export {};
