// Which hooks an event calls. The files are read for every event, since Cursor reloads them on saving.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export const PERMISSION_EVENTS = new Set([
  'preToolUse',
  'beforeShellExecution',
  'beforeMCPExecution',
  'beforeReadFile',
  'beforeTabFileRead',
  'subagentStart',
]);
const EVENTS = new Set([
  ...PERMISSION_EVENTS,
  'sessionStart',
  'sessionEnd',
  'beforeSubmitPrompt',
  'postToolUse',
  'postToolUseFailure',
  'afterShellExecution',
  'afterMCPExecution',
  'afterFileEdit',
  'afterTabFileEdit',
  'afterAgentResponse',
  'afterAgentThought',
  'stop',
  'subagentStop',
  'preCompact',
  'workspaceOpen',
]);

const isEntry = (entry) =>
  typeof (entry?.type === 'prompt' ? entry.prompt : entry?.command) === 'string' &&
  (entry.timeout === undefined || (typeof entry.timeout === 'number' && entry.timeout > 0)) &&
  (entry.matcher === undefined || typeof entry.matcher === 'string') &&
  (entry.failClosed === undefined || typeof entry.failClosed === 'boolean') &&
  Number.isInteger(entry.loop_limit ?? 0);

/** One fault anywhere switches the whole file off. */
function entriesIn(path, event) {
  let file;
  try {
    file = JSON.parse(readFileSync(path, 'utf8'));
  } catch {
    return [];
  }
  if (file?.version !== 1) return [];
  const isSound = ([name, entries]) => EVENTS.has(name) && Array.isArray(entries) && entries.every(isEntry);
  return Object.entries(file.hooks ?? {}).every(isSound) ? (file.hooks?.[event] ?? []) : [];
}

function matches({ matcher }, subject) {
  try {
    return !matcher || subject === undefined || new RegExp(matcher).test(subject);
  } catch {
    return false;
  }
}

const hasLoopsLeft = ({ loop_limit: limit = 5 }, loopCount) =>
  loopCount === undefined || limit === null || loopCount < limit;

/** The entries to run, highest level first, each with its `level` and `cwd`. */
export function hooksFor(event, { home, folder, subject, loopCount }) {
  const levels = [
    { level: 'project', root: folder, cwd: folder },
    { level: 'user', root: home, cwd: join(home, '.cursor') },
  ];
  return levels.flatMap(({ level, root, cwd }) =>
    entriesIn(join(root, '.cursor', 'hooks.json'), event)
      .filter((entry) => entry.type !== 'prompt' && matches(entry, subject) && hasLoopsLeft(entry, loopCount))
      .map((entry) => ({ ...entry, level, cwd })),
  );
}
