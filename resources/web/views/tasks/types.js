/**
 * As docs/protocol.md has them.
 * @typedef {{role: string, title: string, label: string, chatId: string, problem: string}} Member
 * @typedef {{id: string, name: string, roles: string[]}} Preset
 * @typedef {{name: string, state: string, reason: string, fix: string}} Check
 * @typedef {{at: string, stage: string, detail: string}} Step
 *
 * @typedef {object} TaskFile A task, or with no id another file.
 * @property {string} path
 * @property {string} title
 * @property {string} [id]
 * @property {string} [sender]
 * @property {string} [recipient]
 * @property {string} [priority]
 * @property {string} [state]
 * @property {string} [detail]
 * @property {string} [verdict]
 * @property {string} [reportPath]
 * @property {string} [problem]
 *
 * @typedef {object} Team One that is off has only the first four.
 * @property {string} id
 * @property {string} project
 * @property {string} windowId
 * @property {boolean} isOn
 * @property {boolean} [isDegraded]
 * @property {string} [leader]
 * @property {Member[]} [roles]
 * @property {TaskFile[]} [tasks]
 * @property {TaskFile[]} [otherFiles]
 * @property {TaskFile[]} [archive]
 * @property {Check[]} [checks]
 * @property {Record<string, number>} [counters]
 * @property {Step[]} [trace]
 */

export {};
