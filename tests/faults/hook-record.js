// Cursor 3.32's record, arranged by turn, by command and by follow-up.
const TURN_ENDS = ['finished', 'aborted', 'died'];
const STEPS = ['card', 'ran', 'denied', 'skipped'];

/** Each `{chatId, text, sentAt, beganAt, endedAt}`. It is sent when its prompt's hook starts, and begins when that ends. */
export function turnsIn(record) {
  const turns = [];
  const sent = new Map();
  for (const { type, event, chatId, text, startedAt, at } of record) {
    if (event === 'beforeSubmitPrompt') sent.set(chatId, startedAt);
    if (type === 'prompt')
      turns.push({ chatId, text, sentAt: sent.get(chatId), beganAt: at, endedAt: Infinity });
    if (TURN_ENDS.includes(type)) turns.findLast((turn) => turn.chatId === chatId).endedAt = at;
  }
  return turns;
}

export const turnAt = (turns, chatId, at) =>
  turns.findLast((turn) => turn.chatId === chatId && turn.beganAt <= at && at < turn.endedAt);

/** What a hook printed, whether or not Cursor took it. */
export const printedBy = ({ stdout }) => JSON.parse(stdout || '{}');

/** By its text, each `{command, chatId, hook, steps}`, where `steps` holds the types of its entries. */
export function commandsIn(record) {
  const commands = new Map();
  for (const entry of record) {
    const command = entry.event === 'beforeShellExecution' ? entry.payload.command : entry.command;
    if (!command) continue;
    if (!commands.has(command)) commands.set(command, { command, chatId: entry.chatId, steps: [] });
    if (entry.type === 'hook') commands.get(command).hook = entry;
    if (STEPS.includes(entry.type)) commands.get(command).steps.push(entry.type);
  }
  return commands;
}

/**
 * Each follow-up that Cursor took, as `{text, chatId, hook, wasQueued, rival}`.
 * `rival` is the turn that had the chat, or was about to begin, when it landed.
 */
export function followUpsIn(record, turns) {
  const queued = new Set(record.filter(({ type }) => type === 'queued').map(({ text }) => text));
  return record
    .filter(({ reply }) => reply?.followup_message)
    .map((hook) => {
      const [{ chatId, at }, text] = [hook, hook.reply.followup_message];
      const wasQueued = queued.has(text);
      const next = turns.find((turn) => turn.chatId === chatId && turn.beganAt > at && turn.text !== text);
      const rival = turnAt(turns, chatId, at) ?? (wasQueued ? next : undefined);
      return { text, chatId, hook, wasQueued, rival };
    });
}
