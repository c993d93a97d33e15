import { hrefs } from '../../state/router.js';
import { colourLines } from '../../syntax/colour.js';
import { ago, counted } from '../words.js';
import { signOf } from '../cards/code-block.js';
import { screenFrame, topBar } from '../frame.js';
import { button, el, holdsSelection, setText, show, showPending, showText } from '../common/dom.js';
import { Fetched, onEachChange } from '../../state/fetched.js';
import { iconButton } from '../common/icons.js';
import { blankSlate, exactText } from '../common/parts.js';
import { OBSTACLES } from './changes.js';

/** @import {Route} from '../../state/router.js' */
/** @import {App, Hunk, NumberedLine} from '../../types.js' */

const PAGE_LINES = 400;
const MAX_COLOURED_LENGTH = 60_000;

const NOTES = new Map(
  Object.entries({
    binary: { title: 'A binary file', detail: 'It has no lines to show.' },
    too_large: { title: 'Too large to show', detail: 'Review this file in Cursor.' },
    symlink: { title: 'A symbolic link', detail: 'What it points to is not read.' },
    submodule: { title: 'A submodule', detail: 'Its changes are in its own repository.' },
  }),
);
const NO_LINES = {
  title: 'No lines have changed',
  detail: 'The file is empty, or only its name, mode or line endings differ.',
};

/**
 * One file's hunks. Tapped lines can be quoted into the prompt.
 * @param {App} app
 * @param {Route} route
 */
export function diffScreen(app, { chatId = '', base = 'head', path = '' }) {
  const { connection, drafts, queries, render, router } = app;
  /** @type {Fetched<{hunks: Hunk[], note?: string}>} */
  const diff = new Fetched(() => queries.ask('get_diff', { chatId, base, path }), render);
  // Never by itself once it is shown: that would move what is being read.
  const loadOn = onEachChange(() => diff.data || diff.load());
  /** @type {Hunk[] | undefined} */
  let shown;
  /** @type {NumberedLine[]} Hunk headers too. */
  let lines = [];
  /** @type {Set<NumberedLine>} */
  const picked = new Set();
  const rows = el('div', 'hunks');

  /** @param {NumberedLine} line */
  function lineRow(line) {
    if (line.kind === 'hunk') return el('p', 'hunk-header', line.text);
    const node = button(
      'hunk-line',
      () => {
        if (holdsSelection(rows)) return;
        if (!picked.delete(line)) picked.add(line);
        node.setAttribute('aria-pressed', String(picked.has(line)));
        render();
      },
      el('span', 'line-number', String(line.newLine ?? line.oldLine ?? '')),
      el('span', 'sign', signOf(line)),
      el('code', '', ...exactText(plain(line))),
    );
    node.setAttribute('aria-pressed', 'false');
    node.dataset.kind = line.kind;
    return node;
  }

  async function drawPage() {
    const page = lines.slice(rows.childElementCount, rows.childElementCount + PAGE_LINES);
    const nodes = page.map(lineRow);
    rows.append(...nodes);
    render();
    const source = page.map((line) => (line.kind === 'hunk' ? '' : plain(line))).join('\n');
    if (source.length > MAX_COLOURED_LENGTH) return;
    const coloured = await colourLines(source, { filename: path });
    coloured?.forEach((content, index) => {
      const code = nodes[index]?.querySelector('code');
      // A line with hidden characters keeps their marks instead.
      if (code && !code.firstElementChild) code.replaceChildren(...content);
    });
  }

  function quote() {
    const chosen = lines.filter((line) => picked.has(line));
    drafts.append(chatId, quotation(path, chosen));
    router.go(hrefs.chat(chatId));
  }

  const refresh = iconButton('refresh', 'Refresh', diff.load);
  const back = iconButton('back', 'Back', () => router.back(hrefs.changes(chatId, base)));
  const top = topBar(app, { before: back, after: [refresh] });
  const more = button('wide', drawPage);
  const age = el('p', 'note footnote');
  const blank = blankSlate('changes', diff.load);
  const hint = el('p', 'note');
  const quoteButton = button('primary', quote, 'Quote in prompt');
  const footer = el('footer', 'action-footer', hint, quoteButton);
  const content = [el('p', 'note diff-path', ...exactText(path)), rows, more, blank.node, age];
  const frame = screenFrame(app, { bar: [top.node], content, footer });

  function whyBlank() {
    const { data, failure } = diff;
    if (!data)
      return diff.blank(OBSTACLES.get(failure?.code ?? '') ?? 'This file’s changes could not be read');
    return NOTES.get(data.note ?? '') ?? (lines.length > 0 ? undefined : NO_LINES);
  }

  return {
    node: frame.node,
    update() {
      loadOn(connection.link === 'online' ? 'online' : 'not');
      if (diff.data?.hunks !== shown) {
        shown = diff.data?.hunks;
        lines = (shown ?? []).flatMap((hunk) => [{ kind: 'hunk', text: hunk.header }, ...hunk.lines]);
        picked.clear();
        rows.replaceChildren();
        if (lines.length > 0) drawPage();
      }
      const undrawn = lines.length - rows.childElementCount;
      const label = base === 'turn' ? 'Changed in this turn' : 'Uncommitted changes';
      top.update({ title: path.slice(path.lastIndexOf('/') + 1), status: { label, tone: 'quiet' } });
      showPending(refresh, diff.isLoading);
      showText(more, undrawn > 0 ? `Show more (${counted(undrawn, 'line')} left)` : '');
      blank.update(whyBlank());
      showText(age, lines.length > 0 ? `Read ${ago(diff.at)}` : '');
      show(footer, lines.length > 0);
      setText(hint, picked.size > 0 ? counted(picked.size, 'line') : 'Tap lines to quote them');
      quoteButton.disabled = picked.size === 0;
      frame.update();
    },
  };
}

/** @param {NumberedLine} line A Windows line end is not worth a mark on every line. */
function plain({ text }) {
  return text.replace(/\r$/, '');
}

/**
 * @param {string} path
 * @param {NumberedLine[]} lines
 */
function quotation(path, lines) {
  const kept = lines.flatMap(({ newLine }) => newLine ?? []);
  const numbers = kept.length > 0 ? kept : lines.flatMap(({ oldLine }) => oldLine ?? []);
  const [first, last] = [numbers[0], numbers[numbers.length - 1]];
  const range = first === last ? first : `${first}-${last}`;
  return [`${path}:${range}`, ...lines.map((line) => `> ${signOf(line)}${plain(line)}`), '', ''].join('\n');
}
