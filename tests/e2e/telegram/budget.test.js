// Five agents share one group's twenty writes a minute.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { fromBot, matching, useBotScenes } from '../support/bot-scene.js';
import { until } from '../support/until.js';

const PROJECTS = ['shop', 'blog', 'docs', 'api', 'app'];

describe('the write budget', () => {
  const openBot = useBotScenes();

  /** Five agents at work, each in a topic of its own. */
  async function openTeam(test, options) {
    const bot = await openBot(test, options);
    const windows = [bot.win];
    for (const project of PROJECTS.slice(1)) windows.push(await bot.openWindow({ project }));
    const agents = [];
    for (const [at, win] of windows.entries()) {
      await win.setBusy(true);
      agents.push({ win, project: PROJECTS[at], words: ['Start'], id: await win.addAssistant('Start') });
    }
    await bot.client.waitFor(({ chats }) => chats.filter(({ status }) => status !== 'idle').length === 5);
    return { bot, agents };
  }

  /** Each second of the clock, every agent writes a word, and the bot gets a turn to write. */
  async function stream(bot, agents, seconds) {
    for (let second = 0; second < seconds; second++) {
      for (const agent of agents) agent.words.push(`w${agent.words.length}`);
      await Promise.all(agents.map(({ win, id, words }) => win.appendText(id, ` ${words.at(-1)}`)));
      await bot.client.waitFor(({ messages }) => JSON.stringify(messages).includes(agents[0].words.at(-1)));
      bot.clock.advance(1);
    }
  }

  /** With the clock stopped 2 s on, nothing but the reserve can let it through. */
  async function expectRequestAtOnce(bot, { win }, command) {
    const callId = await win.askToRun(command);
    await bot.client.request(command);
    bot.clock.stopAfter(2);
    await until(
      () => matching(new RegExp(command), bot.home).length,
      () => bot.describe(),
    );
    bot.clock.advance(0);
    await win.resolveCard(callId, 'run');
  }

  async function expectFinalAnswers(bot, agents) {
    for (const { win } of agents) await win.setBusy(false);
    await bot.soon(() => (bot.clock.advance(0.5), matching(/Finished/, bot.home).length === 5));
    for (const { project, words } of agents) {
      const topic = await bot.topic(new RegExp(`^${project} `));
      const said = fromBot(bot.home, topic).flatMap(({ text }) => text.match(/Start|\bw\d+/g) ?? []);
      assert.deepEqual(said, words);
    }
  }

  it('draws no 429 in ten minutes, with requests on time and every word delivered', async (test) => {
    const { bot, agents } = await openTeam(test);
    for (const [at, agent] of agents.entries()) {
      await stream(bot, agents, 120);
      await expectRequestAtOnce(bot, agent, `make part${at}`);
    }
    await expectFinalAnswers(bot, agents);
    const edits = bot.telegram.calls.filter(({ method }) => method === 'editMessageText');
    assert.ok(edits.length > 60, `Only ${edits.length} edits: the budget was hardly used`);
  });

  it('sits out a forced wait, and still delivers every final answer', async (test) => {
    const { bot, agents } = await openTeam(test, { mayFlood: true });
    await stream(bot, agents, 70);
    await expectRequestAtOnce(bot, agents[2], 'make check');
    await stream(bot, agents, 50);
    bot.telegram.flood(bot.home, 30);
    await stream(bot, agents, 60);
    await expectFinalAnswers(bot, agents);
    assert.equal(bot.telegram.calls.filter(({ status }) => status === 429).length, 1);
  });
});
