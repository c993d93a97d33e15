// The demo's scripted agents. Nothing here runs a command or calls a model.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const STEP_MS = 900;
const PAGE_MS = 4000;
const PAGES = 150;
const DESK_MS = 10_000;

const FIX_CART = 'The total in cart.js is sometimes a cent off. Fix it.';
const PUSH = 'Push it.';
const LIST_ENDPOINTS = 'Which endpoints does this service have?';
const CHECK_LINKS = 'Check the links on every page.';

const ROUNDS_EACH = `  return items.reduce((sum, item) => sum + Math.round(item.cents * item.count) / 100, 0);`;
const ROUNDS_ONCE = `  const cents = items.reduce((sum, item) => sum + item.cents * item.count, 0);
  return Math.round(cents) / 100;`;

const FIXED = `All **12 tests pass** (in this simulation; nothing really ran).

- The total is rounded once, not on every line.
- A cart of 3 × 19.99 now comes to 59.97.

Once a phone is paired I will ask to push this. So I do after any prompt with "push" in it.`;

const AFTER_PUSH = {
  ran: 'Pushed (in this simulation). Send me a prompt to see it arrive here.',
  denied: 'You said no, so it is **not pushed**. Send me a prompt to see it arrive here.',
  skipped: 'Cursor asked at the desk, where the simulated user pressed Skip. So it is **not pushed**.',
};

const ENDPOINTS = `There are three:

| Method | Path | Does |
| --- | --- | --- |
| GET | \`/orders\` | lists orders |
| POST | \`/orders\` | places one |
| DELETE | \`/orders/:id\` | cancels one |

Only the last checks who is asking; see \`routes.ts\`.`;

const quoted = (text) => `> ${text.replace(/\s+/g, ' ')}`;

async function fixCart(chat) {
  await chat.read('cart.js');
  await chat.say('`cart.js` rounds **each line** before adding them up. I will round once, at the end.');
  await sleep(STEP_MS);
  await chat.edit('cart.js', { oldText: ROUNDS_EACH, newText: ROUNDS_ONCE });
  await chat.shell('npm test', { output: '12 passed (simulated)' });
  await chat.finish(FIXED);
}

async function push(chat) {
  await chat.say('The branch was rebased, so this needs a forced push.');
  // If the hook leaves it to Cursor's own card, somebody has to be at the desk.
  const desk = setInterval(() => chat.card && chat.answerCard('skip'), DESK_MS);
  const outcome = await chat.shell('git push --force origin fix-total', { output: 'Pushed (simulated)' });
  clearInterval(desk);
  await chat.finish(AFTER_PUSH[outcome]);
}

async function listEndpoints(chat) {
  await chat.read('routes.ts');
  await chat.finish(ENDPOINTS);
}

async function checkLinks(chat, cursor) {
  await chat.say('This takes a while. Meanwhile you can send a prompt and **steer** it in, or press Stop.');
  for (let page = 1; page <= PAGES; page++) {
    const since = cursor.record.length;
    const outcome = await chat.shell(`grep -c http page-${page}.md`, { output: `${page % 7}` });
    if (outcome !== 'ran') return chat.finish('Stopped.');
    const steered = cursor.record
      .slice(since)
      .find(({ type, chatId }) => type === 'context' && chatId === chat.id);
    if (steered) {
      const words = steered.text.slice(steered.text.indexOf('\n\n')).trim();
      return chat.finish(`You steered me, so I stop at page ${page}:\n\n${quoted(words)}`);
    }
    await sleep(PAGE_MS);
  }
  await chat.finish('Every link works.');
}

async function echo(chat, prompt) {
  await chat.say(`Your prompt arrived:\n\n${quoted(prompt)}`);
  await sleep(STEP_MS);
  await chat.finish('This is a **simulated** Cursor with a scripted agent, so no model reads it.');
}

/** Plays one turn. */
export function playTurn(cursor, chat, prompt) {
  if (prompt === FIX_CART) return fixCart(chat);
  if (prompt === LIST_ENDPOINTS) return listEndpoints(chat);
  if (prompt === CHECK_LINKS) return checkLinks(chat, cursor);
  return /\bpush\b/i.test(prompt) ? push(chat) : echo(chat, prompt);
}

/** Sets three chats to work. A command is held only if a device could answer, so the push waits for one. */
export async function startChats(cursor, home, isPaired) {
  const open = (project, title, window) => {
    const folder = join(home, project);
    mkdirSync(folder);
    return cursor.openChat({ id: `demo-${project}`, title, folder, window });
  };
  const shop = open('shop', 'Fix the cart total', 'editor');
  writeFileSync(join(shop.folder, 'cart.js'), `export function total(items) {\n${ROUNDS_EACH}\n}\n`);
  await open('orders-api', 'List the endpoints', 'editor').prompt(LIST_ENDPOINTS);
  await open('handbook', 'Check the links', 'agents').prompt(CHECK_LINKS);
  await shop.prompt(FIX_CART);
  while (shop.isBusy || !(await isPaired())) await sleep(STEP_MS);
  await shop.prompt(PUSH);
}
