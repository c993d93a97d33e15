// The values of docs/protocol.md that this page reads. Types only: browsers never load this file.

/**
 * @typedef {{label: string, type: string, selectorPath: string, takesText?: boolean, position?: number, rules?: string[]}} Action
 * @typedef {{kind: string, text: string}} DiffLine
 * @typedef {{code: string, language?: string, filename?: string, diffLines?: DiffLine[]}} CodeBlock
 * @typedef {{id: string, flatIndex: number, origin?: string}} Placed
 * @typedef {Placed & {type: 'human', text: string, mentions: {name: string}[], images?: number}} Human
 * @typedef {Placed & {type: 'assistant', html: string, text: string, codeBlocks: CodeBlock[]}} Assistant
 * @typedef {{status: string, action: string, details: string, summaryText?: string, outcome?: string, actions?: Action[]}} Call
 * @typedef {{filename?: string, additions?: number, deletions?: number, diffBlock?: CodeBlock}} Edit
 * @typedef {Placed & {type: 'tool'} & Call & Edit} Tool
 * @typedef {Placed & {type: 'run_command', description: string, candidates: string, command: string, actions: Action[]}} RunCommand
 * @typedef {Placed & {type: 'thought', action: string, details: string}} Thought
 * @typedef {{text: string, status: string}} Todo
 * @typedef {{todosCompleted: number, todosTotal: number, todos?: Todo[]}} Todos
 * @typedef {{label: string, title: string, description?: string, model?: string, actions?: Action[]}} Proposal
 * @typedef {Placed & {type: 'plan'} & Proposal & Todos} Plan
 * @typedef {Human | Assistant | Tool | RunCommand | Thought | Plan | (Placed & {type: 'loading'})} Message
 */

/**
 * @typedef {{isFreeform: boolean, isSelected: boolean, typed: string}} Answer
 * @typedef {{letter: string, label: string, selectorPath: string} & Answer} QuestionOption
 * @typedef {{number: string, text: string, allowsMultiple: boolean, options: QuestionOption[]}} Question
 * @typedef {{skipSelectorPath: string, continueSelectorPath: string, continueDisabled: boolean}} Submit
 * @typedef {{questions: Question[]} & Submit} Questionnaire
 */

/**
 * @typedef {object} InboxItem
 * @property {string} id
 * @property {string} chatId
 * @property {string} kind
 * @property {string} description
 * @property {string} [command]
 * @property {string} [diff]
 * @property {string} [output]
 * @property {string} [warning]
 * @property {{level: string, reason: string, part: string}} [risk]
 * @property {string} [since]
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
 * @property {string} [steerHandle]
 */

/**
 * @typedef {{state: string, detail: string}} Health
 * @typedef {{label: string, tone: 'ok' | 'busy' | 'warn' | 'bad' | 'quiet', detail?: string}} Status
 * @typedef {Status & {title: string, canStop: boolean, isDormant: boolean, health?: Status}} Display
 * @typedef {{status: string, health: Health, display: Display, lastLine?: string}} ChatCondition
 * @typedef {'prompt' | 'images' | 'stop' | 'mode' | 'model' | 'reveal' | 'screenshot' | 'history' | 'new_chat'} Ability
 * @typedef {{kind?: string, cannot?: Ability[], stopsAtNextStep?: boolean, activeAt?: string}} ChatTraits
 * @typedef {{id: string, title: string, project: string, windowId: string} & ChatTraits & ChatCondition} Chat
 * @typedef {{id: string, label: string}} Choice
 * @typedef {{current: string, currentId?: string, available: Choice[], toggles?: Toggle[]}} Picker
 * @typedef {{label: string, isOn: boolean}} Toggle
 * @typedef {{id: string, text: string, actions: Action[]}} QueueItem
 * @typedef {{title: string, kind: string, actions: Action[]}} Job
 * @typedef {{name: string, mimeType: string, data: string}} Attachment `data` is base64.
 */

/**
 * @typedef {{path: string, oldPath?: string, status: string, note?: string} & Counts} ChangedFile
 * @typedef {{additions?: number, deletions?: number}} Counts
 * @typedef {DiffLine & {oldLine?: number, newLine?: number}} NumberedLine
 * @typedef {{header: string, lines: NumberedLine[]}} Hunk
 * @typedef {{kind: string, actor: string, chatId: string, detail: string, result: string}} EventFields
 * @typedef {{sequence: number, at: string, title?: string, project?: string} & EventFields} ActivityEvent
 * @typedef {{id: string, name: string, lastSeen: string}} Device
 */

/**
 * @typedef {{title: string, body: string, link: string, isReminder: boolean}} AlertWords
 * @typedef {{id: string, kind: string, chatId: string, requestId: string} & AlertWords} Alert
 */

/**
 * @typedef {object} Alerting
 * @property {string} secureUrl
 * @property {{endpoint: string, problem: string}} push
 * @property {{url: string, problem: string}} ntfy
 * @property {{quietHours: string, remindAfterMin: string, ntfyEnabled: string}} settings
 * @property {boolean} isQuietNow
 * @property {{name: string, isMuted: boolean}[]} projects
 */

/**
 * @typedef {{task: string, role: string, preset: string, status: string, depth: number}} Assignment
 * @typedef {{id: string, name: string, chatId: string, project: string, isLive: boolean} & Assignment} Operator
 * @typedef {{isOn: boolean, hasModel: boolean, operators: Operator[], controlPattern: string}} Drive
 */

/**
 * @typedef {object} State
 * @property {boolean} connected
 * @property {boolean} paused
 * @property {{id: string, title: string}[]} windows
 * @property {string} activeWindowId
 * @property {Chat[]} chats
 * @property {string} activeChatId
 * @property {string} agentStatus
 * @property {Health} health
 * @property {string | null} agentActivityText
 * @property {boolean} agentActivityLive
 * @property {Message[]} messages
 * @property {number} olderMessages
 * @property {InboxItem[]} inbox
 * @property {OutboxEntry[]} outbox
 * @property {{items: QueueItem[]}} composerQueue
 * @property {Questionnaire | null} questionnaire
 * @property {{name: string, state: string, reason: string, fix: string}[]} capabilities
 * @property {{composerId: string, isActive: boolean}[]} chatTabs
 * @property {Picker} mode
 * @property {Picker} model
 * @property {{subagents: number, tasks: number, jobs: Job[]}} background
 * @property {{count: number, actions: Action[]}} changedFiles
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
 * Why there is nothing to show.
 * @typedef {{title: string, detail?: string, isLoading?: boolean, retry?: () => void}} Blank
 */

/**
 * Sends a command now, or returns false and never sends it.
 * @typedef {(name: string, payload: {commandId: string} & Record<string, unknown>) => boolean} Send
 */

/**
 * What the views read from and act on.
 * @typedef {object} App
 * @property {Pick<import('./net/connection.js').Connection, 'link' | 'state' | 'drive' | 'listChanges' | 'patrolChanges' | 'verdicts' | 'heardAt' | 'reconnect' | 'tell'>} connection
 * @property {import('./state/alerts.js').Alerts} alerts
 * @property {import('./net/api.js').Api} api
 * @property {import('./state/chat-choice.js').ChatChoice} choice
 * @property {import('./state/drafts.js').Drafts} drafts
 * @property {import('./state/freshness.js').Freshness} freshness
 * @property {import('./state/notices.js').Notices} notices
 * @property {import('./net/pairing.js').Pairing} pairing
 * @property {import('./state/prompts.js').Prompts} prompts
 * @property {import('./net/queries.js').Queries} queries
 * @property {import('./state/router.js').Router} router
 * @property {import('./state/store.js').Store} sessionStore Half-written answers and edits, kept for this tab.
 * @property {import('./state/store.js').Store} store What outlasts the tab.
 * @property {import('./state/sheets.js').Sheets} sheets
 * @property {import('./net/taps.js').Taps} taps
 * @property {() => void} render Brings the page up to date before the next frame.
 */

export {};
