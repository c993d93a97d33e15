// What the simulated Cursor shows in the pictures of the tray app.
const FIX = `The total is a cent off because \`cart.js\` rounds **each line** before adding them up. It should round once, at the end:

\`\`\`js:cart.js
export function total(items) {
  const cents = items.reduce((sum, item) => sum + item.cents * item.count, 0);
  return Math.round(cents) / 100;
}
\`\`\`

Next I will run the tests.`;

const ENDPOINTS = `## Endpoints

There are three; see [the guide](https://example.com/guide).

| Method | Path | Does |
| --- | --- | --- |
| GET | \`/orders\` | lists orders |
| POST | \`/orders\` | places one |
| DELETE | \`/orders/:id\` | cancels one |

1. Only the last checks who is asking.
2. None is *rate-limited*.

> Both matter before a launch.`;

export async function stageAgents(cursor) {
  const shop = await cursor.openWindow({ generation: 'G2', chat: { title: 'Fix the cart total' } });
  await shop.addRows([
    { kind: 'human', text: 'The total is sometimes a cent off. Find out why, and fix it.' },
    { kind: 'thought', details: 'for 3s' },
    { kind: 'tool', action: 'Read', details: 'cart.js' },
    { kind: 'assistant', text: FIX },
  ]);
  await shop.askToRun('npm test -- cart', { description: 'Run the cart tests', always: true });

  const blog = await cursor.openWindow({
    generation: 'G2',
    project: 'blog',
    chat: { title: 'Add an RSS feed' },
  });
  await blog.addHuman('Add a feed to @site.js', { mentions: ['site.js'] });
  await blog.addPlan({
    title: 'An RSS feed',
    description: 'Serve the newest twenty posts at /feed.xml.',
    todos: [
      { text: 'Collect the posts', status: 'completed' },
      { text: 'Write the XML', status: 'in_progress' },
      { text: 'Link it from every page', status: 'pending' },
    ],
  });
  const diff = ' const routes = [\n-  "/",\n+  "/", "/feed.xml",\n ];';
  await blog.addEdit({ filename: 'site.js', additions: 1, deletions: 1, diff });
  await blog.setBusy(true);

  const api = await cursor.openWindow({ project: 'orders-api', chat: { title: 'List the endpoints' } });
  await api.addHuman('Which endpoints does this service have?');
  await api.addAssistant(ENDPOINTS);
}

export async function stageTrouble(cursor) {
  const docs = await cursor.openWindow({
    generation: 'G2',
    project: 'docs',
    chat: { title: 'Choose a database' },
  });
  await docs.addHuman('Set up storage.');
  await docs.askQuestions([{ text: 'Which database?', options: ['SQLite', 'Postgres'], other: true }]);

  const old = await cursor.openWindow({ project: 'legacy', chat: { title: 'Old markup' } });
  await old.addHuman('Tidy up.');
  await old.addAssistant('Done.');
  await old.configure({ unknownMarkup: true });
}
