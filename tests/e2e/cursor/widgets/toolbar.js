// The strip above the input.
import assert from 'node:assert/strict';
import { until } from '../../support/until.js';
import { controlsClicked, element, handle, press, succeed } from './helpers.js';

const DATABASE = { text: 'Which database?', options: ['SQLite', 'Postgres'], other: true };

export const toolbarCases = {
  async 'a question takes one tap for each button, after the layout shifts'({ win, client }) {
    await win.configure({ optionsNeedRealInput: true });
    await win.askQuestions([DATABASE]);
    const shown = await client.waitFor((state) => state.questionnaire);
    const [question] = shown.questions;
    assert.deepEqual(
      question.options.map(({ letter, isFreeform }) => [letter, isFreeform]),
      [
        ['A', false],
        ['B', false],
        ['C', true],
      ],
    );
    assert.deepEqual(
      [question.text, question.options[1].label, shown.continueDisabled],
      ['Which database?', 'Postgres', true],
    );
    assert.deepEqual(
      [client.state.agentStatus, client.state.inbox[0].kind],
      ['waiting_approval', 'question'],
    );
    assert.equal(
      (await client.command('click_action', { selectorPath: shown.continueSelectorPath })).code,
      'stale',
    );

    await win.shiftQuestions();
    await Promise.all([
      press(client, question.options[1].selectorPath),
      press(client, shown.continueSelectorPath),
    ]);
    assert.deepEqual(
      (await win.answers()).map(({ answers }) => answers),
      [[['Postgres']]],
    );
    assert.deepEqual(await controlsClicked(win), ['option', 'continue']);
  },

  async 'several questions, with several choices and a typed answer'({ win, client }) {
    await win.askQuestions([
      { text: 'Which tests?', options: ['Unit', 'Browser', 'Load'], multiple: true },
      DATABASE,
    ]);
    const shown = await client.waitFor((state) => state.questionnaire);
    const [tests, database] = shown.questions;
    for (const at of [0, 2])
      await succeed(client, 'answer_question', { selectorPath: tests.options[at].selectorPath });
    await succeed(client, 'answer_question', {
      selectorPath: database.options[2].selectorPath,
      text: 'DuckDB 修',
    });
    await press(client, shown.continueSelectorPath);
    assert.deepEqual((await win.answers())[0].answers, [['Unit', 'Load'], ['DuckDB 修']]);

    await client.waitFor((state) => !state.questionnaire);
    await win.askQuestions([DATABASE]);
    const next = await client.waitFor((state) => state.questionnaire);
    assert.equal(
      (await client.command('click_action', { selectorPath: shown.skipSelectorPath })).code,
      'stale',
    );
    await succeed(client, 'reject', { selectorPath: next.skipSelectorPath });
    assert.deepEqual(
      [(await win.answers())[1].skipped, await win.prompts(), await win.strayInput()],
      [true, [], ''],
    );
  },

  async 'Continue does not submit a choice that was changed at the desk'({ win, client }) {
    await win.askQuestions([DATABASE]);
    const shown = await client.waitFor((state) => state.questionnaire);
    await press(client, shown.questions[0].options[0].selectorPath);
    await win.evaluate(() =>
      [...document.querySelectorAll('span')].find((span) => span.textContent === 'Postgres').click(),
    );
    const result = await client.command('click_action', { selectorPath: shown.continueSelectorPath });
    assert.deepEqual([result.code, await win.answers()], ['stale', []]);
  },

  async 'the queue: send, edit and remove'({ win, client }) {
    await win.setBusy(true);
    for (const text of ['One', 'Two\nlines', 'Three'])
      await client.done(client.emit('send_message', { text }));
    const [one, two, three] = await client.waitFor(
      ({ composerQueue: { items } }) => items.length === 3 && items,
    );
    await press(client, handle(one, 'remove'));
    await client.done(client.emit('edit_queued', { selectorPath: handle(two, 'edit'), text: 'Two, edited' }));
    assert.deepEqual(await win.queue(), ['Three', 'Two, edited']);

    await win.setDraft('Mine');
    assert.equal(
      (await client.command('click_action', { selectorPath: handle(three, 'edit') })).code,
      'draft_in_the_way',
    );
    await press(client, handle(three, 'send'));
    await element(client, ({ text }) => text === 'Three');
    assert.deepEqual(
      [await controlsClicked(win), await win.draft()],
      [['queue-remove', 'queue-edit', 'queue-send'], 'Mine'],
    );
  },

  async 'subagents keep a quiet parent working, and their request arrives'({ win, client }) {
    await win.setJobs(['a', 'b', 'c'].map((title) => ({ title, kind: 'subagent' })));
    await client.waitFor((state) => state.background.subagents === 3 && state.agentStatus === 'running_tool');
    await win.askOther('subagent');
    await client.waitFor(({ inbox }) => inbox[0]?.kind === 'approval');
    assert.deepEqual(await win.clicks(), []);
  },

  async 'Stop hits the job that was shown, or nothing'({ win, client }) {
    const jobs = (...titles) => win.setJobs(titles.map((title) => ({ title, kind: 'shell' })));
    await jobs('build', 'watch');
    await client.waitFor((state) => state.background.tasks === 2);
    const [build, watch] = (await succeed(client, 'list_jobs')).jobs;
    assert.deepEqual([watch.title, watch.kind], ['watch', 'shell']);
    await jobs('lint', 'build', 'watch');
    await press(client, handle(watch, 'stop'));
    assert.deepEqual(await win.jobs(), ['lint', 'build']);

    await jobs('lint');
    const late = await client.command('click_action', { selectorPath: handle(build, 'stop') });
    assert.deepEqual([late.code, await win.jobs()], ['stale', ['lint']]);

    await win.addSubagent({ title: 'Explore', model: 'Model 5', running: true });
    await press(
      client,
      handle(await element(client, ({ details, actions }) => details === 'Explore' && actions), 'stop'),
    );
    assert.deepEqual(await controlsClicked(win), ['job-stop', 'job-stop']);
  },

  async 'Keep All, which is no approval'({ win, client }) {
    await win.setChangedFiles(3);
    const files = await client.waitFor(({ changedFiles }) => changedFiles.count === 3 && changedFiles);
    assert.deepEqual([client.state.inbox, files.actions.length], [[], 1]);
    await press(client, handle(files, 'keep_all'));
    await until(async () => (await win.changedFiles()) === 0);
    assert.deepEqual(await controlsClicked(win), ['keep']);
  },
};
