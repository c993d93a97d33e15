import { stopButton } from '../chat/messages.js';
import { el, keyedList } from '../common/dom.js';
import { Fetched } from '../../state/fetched.js';
import { blankSlate } from '../common/parts.js';

/** @import {App, Job} from '../../types.js' */

/**
 * The chat's subagents and background commands.
 * @param {App} app
 * @param {string} chatId
 */
export function openJobs(app, chatId) {
  const { connection, queries, render, sheets } = app;
  const listing = new Fetched(() => queries.ask('list_jobs', { chatId }), render);
  const stopOf = (/** @type {Job} */ job) => job.actions.find(({ type }) => type === 'stop');

  /** @param {Job} job */
  function jobRow(job) {
    const action = stopOf(job);
    const stop = action && stopButton(app, action);
    const kind = job.kind === 'shell' ? 'Command' : 'Subagent';
    const words = el('div', 'row-body', el('p', 'row-title whole', job.title), el('p', 'note', kind));
    return { node: el('li', 'row', words, stop?.node), update: () => stop?.update() };
  }

  const rows = el('ul', 'rows');
  const list = keyedList(rows, (job) => stopOf(job)?.selectorPath ?? job.title, jobRow);
  const blank = blankSlate('jobs', listing.load);
  const content = {
    node: el('div', '', rows, blank.node),
    update() {
      const { activeChatId, background } = connection.state;
      if (activeChatId !== chatId) sheets.close(content);
      const isOver = background.subagents + background.tasks === 0;
      const why = (!isOver && listing.blank('They could not be listed')) || { title: 'Nothing is running' };
      list(background.jobs);
      blank.update(background.jobs.length > 0 ? undefined : why);
    },
  };
  listing.load();
  sheets.open('Running in the background', content);
}
