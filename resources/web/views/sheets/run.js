import { codeBlock } from '../cards/code-block.js';
import { prose } from '../cards/prose.js';
import { copyButton } from '../common/clipboard.js';
import { button, el, keyedList, show, showText } from '../common/dom.js';
import { Fetched } from '../../state/fetched.js';
import { blankSlate } from '../common/parts.js';

/** @import {App, CodeBlock} from '../../types.js' */

/** @typedef {{id: string, status: string, html: string, codeBlocks: CodeBlock[], diff: CodeBlock | null, artifacts: string[]}} Report */

/**
 * What a run of the built-in agent has left: its latest verdict, plan and diff, and its artifacts.
 * @param {App} app
 * @param {string} chatId
 */
export function openRun(app, chatId) {
  const query = `chatId=${encodeURIComponent(chatId)}`;
  /** @type {Fetched<Report>} */
  const report = new Fetched(() => app.api.call('GET', `/api/agent/run?${query}`), app.render);
  const facts = el('p', 'note');
  const body = prose(app);
  const diffHost = el('div');
  const diff = keyedList(diffHost, String, () => codeBlock(app));
  const changes = el('section', '', el('h3', 'section-title', 'Diff'), diffHost);
  const rows = el('div', 'menu');
  const list = keyedList(rows, String, (name) => ({
    node: button('menu-row', () => openArtifact(app, query, String(name)), el('span', '', String(name))),
    update() {},
  }));
  const artifacts = el('section', '', el('h3', 'section-title', 'Artifacts'), rows);
  const blank = blankSlate('alert', report.load);
  const content = {
    node: el('div', 'form', facts, body.node, changes, artifacts, blank.node),
    update() {
      const { data } = report;
      blank.update(report.blank('The run could not be read'));
      showText(facts, data && `${data.status} · run ${data.id}`);
      if (data) body.update(data);
      show(changes, Boolean(data?.diff));
      diff(data?.diff ? [data.diff] : []);
      show(artifacts, Boolean(data?.artifacts.length));
      list(data?.artifacts ?? []);
    },
  };
  report.load();
  app.sheets.open('This run', content, { isFull: true });
}

/**
 * @param {App} app
 * @param {string} query Names the chat.
 * @param {string} name
 */
function openArtifact(app, query, name) {
  const path = `/api/agent/artifact?${query}&name=${encodeURIComponent(name)}`;
  /** @type {Fetched<{text: string}>} */
  const file = new Fetched(() => app.api.call('GET', path), app.render);
  const text = el('pre', 'command');
  const blank = blankSlate('alert', file.load);
  const content = {
    node: el('div', 'form', text, blank.node),
    update() {
      blank.update(file.blank('The artifact could not be read'));
      showText(text, file.data?.text);
    },
  };
  file.load();
  app.sheets.open(name, content, { isFull: true, tools: [copyButton(app, () => file.data?.text ?? '')] });
}
