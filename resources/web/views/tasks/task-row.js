import { capitalised } from '../words.js';
import { prose } from '../cards/prose.js';
import { button, el, setAttribute, setText, show, showText } from '../common/dom.js';
import { Fetched } from '../../state/fetched.js';
import { blankSlate, statusLabel } from '../common/parts.js';

/** @import {App, CodeBlock} from '../../types.js' */
/** @import {TaskFile} from './types.js' */

/** @type {Record<string, import('../../state/status.js').Status['tone']>} */
const TONES = { delivered: 'busy', reported: 'ok', blocked: 'warn', stuck: 'bad' };

/**
 * A task, or a file that no task shows.
 * @param {App} app
 * @param {() => string} teamId
 * @returns {import('../common/dom.js').View<TaskFile>}
 */
export function taskRow(app, teamId) {
  /** @type {TaskFile} */
  let paper;
  const [title, facts, detail, problem] = [
    el('span', 'row-title whole'),
    el('p', 'note'),
    el('p', 'note'),
    el('p', 'warning'),
  ];
  const verdict = el('p', 'note verdict');
  const status = statusLabel();
  const read = button('small', () => openFile(app, teamId(), paper.path), 'Read');
  const report = button('small', () => openFile(app, teamId(), paper.reportPath ?? ''), 'Report');
  const head = el('div', 'row-head', title, status.node);
  return {
    node: el(
      'li',
      'row task',
      el('div', 'row-body', head, facts, detail, verdict, problem, el('div', 'chips', read, report)),
    ),
    update(current) {
      paper = current;
      const { id, sender, recipient, priority, state = '' } = paper;
      setText(title, paper.title || (id ?? paper.path));
      status.update({ label: capitalised(state), tone: TONES[state] ?? 'quiet' });
      setText(
        facts,
        id ? [`${sender} → ${recipient}`, priority, id].filter(Boolean).join(' · ') : paper.path,
      );
      showText(detail, paper.detail);
      showText(verdict, paper.verdict);
      setAttribute(verdict, 'data-status', paper.verdict?.split(':')[0]);
      showText(problem, paper.problem);
      show(report, Boolean(paper.reportPath));
    },
  };
}

/**
 * @param {App} app
 * @param {string} teamId
 * @param {string} path
 */
function openFile(app, teamId, path) {
  const query = `teamId=${encodeURIComponent(teamId)}&path=${encodeURIComponent(path)}`;
  /** @type {Fetched<{facts: string, html: string, codeBlocks: CodeBlock[]}>} */
  const file = new Fetched(() => app.api.call('GET', `/api/patrol/file?${query}`), app.render);
  const blank = blankSlate('alert', file.load);
  const facts = el('p', 'note');
  const body = prose(app);
  const content = {
    node: el('div', 'form', facts, body.node, blank.node),
    update() {
      blank.update(file.blank('The file could not be read'));
      showText(facts, file.data?.facts);
      if (file.data) body.update(file.data);
    },
  };
  file.load();
  app.sheets.open(path.slice(path.indexOf('/') + 1), content, { isFull: true });
}
