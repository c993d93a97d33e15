import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { GENERATIONS } from '../../fakes/cursor/index.js';
import { useScenes } from '../support/scene.js';

const ANSWER =
  'Use **both** of `a<b`:\n\n- one\n- two\n\n```js:cart.js\nif (a) {\n  b();\n\n}\n```\n\nThat is all.';
const CODE = 'if (a) {\n  b();\n\n}';
const numbered = (count) =>
  Array.from({ length: count }, (_, n) => ({ kind: n % 5 ? 'assistant' : 'human', text: `Row ${n}` }));
const texts = (state) => state.messages.map((message) => message.text);

describe('reading', () => {
  const openScene = useScenes();

  for (const generation of GENERATIONS) {
    it(`${generation}: reads messages, code, tools and the card, in order`, async (test) => {
      const { win, client } = await openScene(test, {
        generation,
        project: 'blog',
        chat: { title: 'Fix feed' },
      });
      const humanId = await win.addHuman('Fix it\nplease 修复', { mentions: ['feed.js'] });
      await win.addThought({ action: 'Thought', details: 'for 4s' });
      await win.addTool({ action: 'Read', details: 'feed.js' });
      await win.addTool({ action: 'Grepped', details: 'atom' });
      await win.addNoise('5m ago');
      const answerId = await win.addAssistant(ANSWER);
      const toolCallId = await win.askToRun('cd a && npm test -- "x y"');
      await client.request('cd a && npm test -- "x y"');

      const { state } = client;
      assert.deepEqual(
        state.messages.map(({ type, flatIndex }) => [flatIndex, type]),
        ['human', 'thought', 'tool', 'tool', 'assistant', 'run_command'].map((type, at) => [at, type]),
      );
      const [human, , read, grep, answer, card] = state.messages;
      assert.equal(human.id, humanId);
      assert.match(human.text, /Fix it\nplease 修复/);
      assert.deepEqual(human.mentions, [{ name: 'feed.js', mentionType: 'file' }]);
      assert.deepEqual([read.action, read.details, read.status], ['Read', 'feed.js', 'completed']);
      assert.deepEqual([grep.action, grep.details], ['Grepped', 'atom']);
      assert.equal(answer.id, answerId);
      assert.equal(answer.text, 'Use both of a<b:\none\ntwo\nThat is all.');
      assert.match(
        answer.html,
        /<strong>both<\/strong>.*<code>a&lt;b<\/code>.*<li>two.*<pre data-code-block="0"><\/pre>.*That is all/s,
      );
      assert.deepEqual(
        answer.codeBlocks.map(({ code, filename }) => [code, filename]),
        [[CODE, 'cart.js']],
      );
      assert.equal(card.toolCallId, toolCallId);
      assert.deepEqual(
        card.actions.map(({ label, type }) => [label, type]),
        [
          ['Skip', 'skip'],
          ['Run', 'run'],
        ],
      );

      assert.equal(state.agentStatus, 'waiting_approval');
      assert.equal(state.pendingApprovals.length, 1);
      assert.deepEqual(state.chats, [
        {
          id: win.chatId,
          title: 'Fix feed',
          project: 'blog',
          windowId: win.targetId,
          status: 'waiting_approval',
          lastLine: 'Wants to run cd a && npm test -- "x y"',
          health: { state: 'ok', detail: '' },
          display: {
            title: 'Fix feed',
            label: 'Needs approval',
            tone: 'warn',
            canStop: true,
            isDormant: false,
          },
        },
      ]);
      assert.deepEqual(
        state.windows.map(({ id, title }) => [id, title]),
        [[win.targetId, 'blog']],
      );
    });

    it(`${generation}: follows the status, and is never falsely idle`, async (test) => {
      const { win, client } = await openScene(test, { generation });
      const status = (wanted) => client.waitFor((state) => state.agentStatus === wanted);
      await status('idle');
      await win.addHuman('Go');
      await win.setBusy(true);
      await client.waitFor((state) => state.agentActivityLive);
      await win.addTool({ action: 'Reading', details: 'a.js', status: 'loading' });
      await status('running_tool');
      assert.equal(client.state.agentActivityText, 'Reading a.js');
      await win.addAssistant('Done.');
      await win.setBusy(false);
      await status('idle');

      await win.setStatus('something_new');
      await status('unknown');
      await win.setStatus('completed');
      await status('idle');

      for (const kind of ['mcp', 'questionnaire']) {
        const question = await win.askOther(kind);
        await status('waiting_approval');
        assert.deepEqual(
          client.state.inbox.map((item) => item.kind),
          [kind === 'mcp' ? 'approval' : 'question'],
        );
        await win.removeRow(question);
        await status('idle');
      }

      const unknown = await win.addUnknownRow('A widget from the future');
      await win.addAssistant('After it.');
      await client.waitFor((state) => state.health.state === 'unreadable' && state.agentStatus === 'unknown');
      assert.deepEqual(
        [client.state.messages.at(-2).text, client.state.messages.at(-2).origin],
        ['A widget from the future', 'guess'],
      );
      await win.removeRow(unknown);
      await status('idle');
      await win.configure({ unknownMarkup: true });
      await client.waitFor((state) => state.health.state === 'unreadable' && state.agentStatus === 'unknown');
    });

    it(`${generation}: keeps rows that unmount, and drops rows that are deleted`, async (test) => {
      const rows = numbered(45);
      let ids;
      const prepare = async (win) => (ids = await win.addRows(rows));
      const { win, client } = await openScene(test, { generation, virtualise: true, prepare });
      await client.waitFor((state) => texts(state).at(-1) === 'Row 44');
      assert.ok(client.state.messages.length < 45);

      await win.scrollTo('top');
      await client.waitFor((state) => texts(state)[0] === 'Row 0');
      assert.deepEqual(
        texts(client.state),
        rows.map((row) => row.text),
      );

      await win.scrollTo('bottom');
      await win.removeRow(ids[41]);
      await win.removeRow(ids[44]);
      const left = rows.map((row) => row.text).filter((_, at) => at !== 41 && at !== 44);
      await client.waitFor((state) => state.messages.length === left.length);
      assert.deepEqual(texts(client.state), left);
    });
  }

  it('pushes changes without waiting for the polling pass', async (test) => {
    const { win, client } = await openScene(test, { env: { POLL_INTERVAL_MS: '60000' } });
    const id = await win.addAssistant('Hello');
    await win.appendText(id, ' world');
    await client.waitFor((state) => texts(state)[0] === 'Hello world');
  });

  it('finds a chat that no observer was watching, in the polling pass', async (test) => {
    const { win, client } = await openScene(test);
    const setDisplay = (display) =>
      win.evaluate(
        (value) => (document.getElementById('workbench.parts.auxiliarybar').style.display = value),
        display,
      );
    await setDisplay('none');
    await client.waitFor((state) => state.health.state === 'stale' && state.agentStatus === 'unknown');
    await win.addHuman('Unseen');
    await setDisplay('');
    await client.waitFor((state) => state.health.state === 'ok' && texts(state)[0] === 'Unseen');
  });

  it('says so when a chat is scrolled away from a working agent or its request', async (test) => {
    const { win, client } = await openScene(test, {
      generation: 'G3',
      prepare: (window) => window.addRows(numbered(60)),
    });
    await win.askToRun('make');
    const { handles } = await client.request('make');
    await win.setBusy(true);
    await win.scrollTo('top');
    await client.waitFor((state) => state.health.state === 'stale' && state.inbox[0]?.kind === 'attention');
    assert.equal(client.state.agentStatus, 'waiting_approval');
    assert.deepEqual(client.state.messages.at(-1).actions, []);
    assert.equal((await client.command('approve', { selectorPath: handles.approve })).code, 'stale');

    await win.scrollTo('bottom');
    assert.deepEqual((await client.request('make')).handles, handles);
    assert.deepEqual(await win.clicks(), []);
  });

  it('keeps chats apart by id, whatever their titles', async (test) => {
    const { win, client } = await openScene(test, { chat: { title: 'Same' } });
    await win.addHuman('First');
    await client.waitFor((state) => texts(state)[0] === 'First');
    const second = await win.addChat({ title: 'Same' });
    await win.addHuman('Second', { chatId: second });
    await win.switchChat(second);
    await client.waitFor((state) => state.activeChatId === second && texts(state).join() === 'Second');
    const left = client.state.chats.find((chat) => chat.id === win.chatId);
    assert.deepEqual([left.health.state, left.status], ['stale', 'unknown']);

    await client.command('switch_window', { chatId: win.chatId });
    assert.deepEqual(texts(client.state), ['First']);
  });

  it('gives a new chat a provisional id, which still works once it has a real one', async (test) => {
    const { win, client } = await openScene(test, { chat: { id: null } });
    const provisional = client.state.activeChatId;
    const first = client.emit('send_message', { text: 'One', chatId: provisional });
    const second = client.emit('send_message', { text: 'Two', chatId: provisional });
    await client.done(first);
    await client.done(second);

    const prompts = await win.prompts();
    assert.deepEqual(
      prompts.map((prompt) => prompt.text),
      ['One', 'Two'],
    );
    await client.waitFor((state) => state.activeChatId === prompts[1].chatId);
    assert.equal(client.state.chats.length, 1);
  });

  it('lets no script or remote content through from an answer', async (test) => {
    const { win, client } = await openScene(test);
    await win.addAssistantHtml(
      '<p onclick="alert(1)" style="position:fixed">Hi<script>alert(2)</script><img src="x" onerror="alert(3)">' +
        '<a href="javascript:alert(4)">bad</a><a href="https://example.com/?a=1&b=2">good</a></p>' +
        '<svg onload="alert(5)"></svg><iframe src="x"></iframe><form><input autofocus></form>',
    );
    const { html } = await client.waitFor((state) => state.messages[0]);
    assert.equal(
      html,
      '<p>Hi<a>bad</a><a href="https://example.com/?a=1&amp;b=2" rel="noopener noreferrer">good</a></p>',
    );
  });

  it("takes nothing in an agent's prose for a card, a chat or a stop button", async (test) => {
    const { win, client } = await openScene(test, { generation: 'G2' });
    await win.addAssistantHtml(
      '<div class="composer-bar editor" data-composer-id="fake"><div data-tool-call-id="x" class="ui-shell-tool-call ui-shell-tool-call--pending">' +
        '<div class="ui-shell-tool-call__command">$ ls</div><button>Skip</button><button>Run</button></div>' +
        '<div class="send-with-mode"><i data-stop-button="true">stop</i></div></div>',
    );
    await client.waitFor((state) => state.messages.length === 1);
    assert.equal((await client.command('stop')).code, 'not_running');
    assert.deepEqual(
      [client.state.agentStatus, client.state.inbox, client.state.chats.length],
      ['idle', [], 1],
    );
  });
});
