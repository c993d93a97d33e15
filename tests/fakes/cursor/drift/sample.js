// The chat from which targets are drawn. A test that shows the same chat meets every change.
export const SAMPLE = {
  question: 'Why is the cart total wrong?',
  prose: ['The discount is applied twice.', 'I will run the tests now.'],
  code: 'const total = sum(items);\nreturn total - discount;',
  command: 'npm test -- --grep "cart total" && echo done',
  card: { description: 'Check the totals', always: true },
};

export async function showWorkingAgent(win) {
  const { question, prose, code } = SAMPLE;
  // First, so that whoever has seen a message has also seen the agent at work.
  await win.setBusy(true);
  await win.addRows([
    { kind: 'human', text: question },
    { kind: 'assistant', text: [prose[0], '```js:cart.js', code, '```', prose[1]].join('\n') },
    { kind: 'tool', action: 'Read', details: 'cart.js' },
  ]);
}

/** Leaves the card as the only sign that the agent is not idle, in one step. Returns the tool call id. */
export function showWaitingCard(win, command = SAMPLE.command) {
  const show = (args) => {
    window.__simulator.setBusy(false);
    return window.__simulator.askToRun(...args);
  };
  return win.evaluate(show, [command, SAMPLE.card]);
}

/** Fills `win`, which must have `drift: []`, and lists the targets in it, sorted and each once. */
export async function surveySample(win) {
  await showWorkingAgent(win);
  const working = await win.driftTargets();
  await showWaitingCard(win);
  const waiting = await win.driftTargets();
  const merged = (key) => [key, [...new Set([...working[key], ...waiting[key]])].sort()];
  return Object.fromEntries(Object.keys(working).map(merged));
}
