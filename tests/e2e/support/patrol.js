// A project whose window has a team of four, and the files that its agents write.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { newFolder } from './team.js';
import { until } from './until.js';

export const ROLES = { pm: '01-PM', dev: '02-DEV', qa: '03-QA', ops: '04-OPS' };

export const nameOf = (number, parties) => `TASK-20260131-${String(number).padStart(3, '0')}-${parties}.md`;

export function teamFolder(path) {
  const root = join(path, 'docs/agents');
  for (const name of ['tasks', 'reports']) mkdirSync(join(root, name), { recursive: true });
  function write(name, text) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text);
  }
  return {
    root,
    write,
    task: (number, parties, text = '# Build the cart') => write(`tasks/${nameOf(number, parties)}`, text),
    report: (number, parties, status = 'completed', text = '# It works') =>
      write(`reports/${nameOf(number, parties)}`, `---\nstatus: ${status}\n---\n${text}`),
  };
}

/** For any kind of scene. Each chat's id is its key in `roles`. */
export function patrolOptions(test, { roles = ROLES, ...options } = {}) {
  const [[firstId, firstTitle], ...others] = Object.entries(roles);
  return {
    path: newFolder(test),
    chat: { id: firstId, title: firstTitle },
    async prepare(win) {
      for (const [id, title] of others) await win.addChat({ id, title });
      for (const chatId of Object.keys(roles)) {
        await win.addHuman('Hello', { chatId });
        await win.addAssistant('Ready.', { chatId });
      }
    },
    ...options,
  };
}

/** Each nudge as "chat: numbers of its files", with an r for a report. */
export async function nudgesIn(win) {
  const filesIn = (text) =>
    [...text.matchAll(/(tasks|reports)\/TASK-\d+-(\d+)/gi)].map(
      ([, folder, number]) => (folder === 'reports' ? 'r' : '') + Number(number),
    );
  return (await win.prompts()).map(({ chatId, text }) => `${chatId}: ${filesIn(text).join(' ') || text}`);
}

/** The API as one device uses it, for the first team. */
export function patrolOf(relay, token, timeoutMs) {
  const api = (...args) => relay.api(token, ...args);
  let team;
  // Asked too often, the relay says so.
  async function read() {
    await setTimeout(50);
    team = (await api('GET', '/api/patrol')).teams?.[0];
    return team;
  }
  const when = (holds) =>
    until(
      async () => (await read()) && holds(team) && team,
      () => JSON.stringify({ ...team, checks: undefined }),
      timeoutMs,
    );
  return {
    api,
    when,
    post: async (route, body) =>
      api('POST', `/api/patrol${route}`, { teamId: (await when(Boolean)).id, ...body }),
    /** Waits for the task's state and detail to match. */
    shows: (number, pattern) =>
      when(({ tasks }) =>
        tasks?.some(
          ({ id, state, detail }) => Number(id.slice(14)) === number && pattern.test(`${state} ${detail}`),
        ),
      ),
  };
}
