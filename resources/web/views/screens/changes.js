import { hrefs } from '../../state/router.js';
import { findChat } from '../../state/status.js';
import { ago, clock, counted } from '../words.js';
import { screenFrame, topBar } from '../frame.js';
import { armedButton } from '../common/arming.js';
import { button, el, redrawn, show, showPending, showText } from '../common/dom.js';
import { Fetched, onEachChange } from '../../state/fetched.js';
import { iconButton } from '../common/icons.js';
import { blankSlate, exactText, lineCounts } from '../common/parts.js';

/** @import {Route} from '../../state/router.js' */
/** @import {App, ChangedFile} from '../../types.js' */

/** @typedef {{files: ChangedFile[], truncated?: boolean, since?: string}} Changes */

/** By failure code. The relay's own sentence follows. */
export const OBSTACLES = new Map(
  Object.entries({
    no_folder: 'This chat has no folder',
    remote_workspace: 'This project is on another computer',
    no_git: 'This folder does not use git',
    git_missing: 'Git is not installed',
    no_turn: 'No turn to compare with',
    unknown_file: 'This file has no changes now',
  }),
);

const NOTES = new Map(
  Object.entries({ binary: 'Binary', too_large: 'Too large', symlink: 'Link', submodule: 'Submodule' }),
);

/**
 * The project's changed files.
 * @param {App} app
 * @param {Route} route
 */
export function changesScreen(app, { chatId = '', base = 'head' }) {
  const { choice, connection, queries, render, router, taps } = app;
  /** @type {Fetched<Changes>} */
  const changes = new Fetched(() => queries.ask('list_changes', { chatId, base }), render);
  const reloadOn = onEachChange(changes.load);

  /**
   * @param {string} value
   * @param {string} label
   */
  function baseButton(value, label) {
    const node = button('', () => router.replace(hrefs.changes(chatId, value)), label);
    node.setAttribute('aria-pressed', String(value === base));
    return node;
  }

  const refresh = iconButton('refresh', 'Refresh', changes.load);
  const back = iconButton('back', 'Back', () => router.back(hrefs.chat(chatId)));
  const top = topBar(app, { before: back, after: [refresh] });
  const bases = el(
    'div',
    { class: 'segments', role: 'group', 'aria-label': 'Compare with' },
    baseButton('head', 'Uncommitted'),
    baseButton('turn', 'This turn'),
  );
  const list = redrawn(el('div'), (/** @type {Changes | undefined} */ data) =>
    data?.files.length ? drawFiles(data, (path) => hrefs.diff(chatId, base, path)) : [],
  );
  const age = el('p', 'note footnote');
  const blank = blankSlate('changes', changes.load);

  const keepAction = () => (choice.isShown ? connection.state.changedFiles.actions[0] : undefined);
  /** @type {ReturnType<keepAction>} */
  let shownKeep;
  const keep = armedButton('', () => shownKeep && taps.press(shownKeep, 'Kept'), 'Keep All');
  const unreviewed = el('p', 'note');
  const footer = el('footer', 'action-footer', unreviewed, keep.node);
  const frame = screenFrame(app, { bar: [top.node, bases], content: [list.node, blank.node, age], footer });

  function whyBlank() {
    const { data, failure } = changes;
    if (!data) return changes.blank(OBSTACLES.get(failure?.code ?? '') ?? 'The changes could not be read');
    const detail =
      base === 'turn' ? 'No file has changed since this turn began.' : 'Everything is committed.';
    return data.files.length > 0 ? undefined : { title: 'No changes', detail };
  }

  return {
    node: frame.node,
    update() {
      const { link, state } = connection;
      const chat = findChat(state, chatId);
      choice.want({ chatId });
      // Files are most likely to have changed when the agent starts or stops something.
      reloadOn(`${link === 'online'} ${chat?.status}`);
      top.update({ title: 'Changes', status: chat && { label: chat.project || 'Connected', tone: 'quiet' } });
      showPending(refresh, changes.isLoading);
      list.update(changes.data);
      blank.update(whyBlank());
      showText(age, changes.data ? `Read ${ago(changes.at)}` : '');
      shownKeep = keepAction();
      show(footer, shownKeep !== undefined);
      showText(unreviewed, `${counted(state.changedFiles.count, 'file')} to review in Cursor`);
      const target = shownKeep?.selectorPath ?? '';
      keep.update({ isPending: taps.isPending(target), target });
      frame.update();
    },
  };
}

/**
 * @param {Changes} changes
 * @param {(path: string) => string} hrefOf
 */
function drawFiles({ files, truncated, since }, hrefOf) {
  const total = (/** @type {'additions' | 'deletions'} */ side) =>
    files.reduce((sum, file) => sum + (file[side] ?? 0), 0);
  const title = `${counted(files.length, 'file')}${since ? ` since ${clock(since)}` : ''}`;
  return [
    el(
      'h2',
      'section-title spread',
      title,
      ' ',
      lineCounts({ additions: total('additions'), deletions: total('deletions') }),
    ),
    el('ul', 'rows', ...files.map((file) => el('li', '', fileRow(file, hrefOf(file.path))))),
    truncated && el('p', 'warning footnote', 'Other files may have changed too: not all could be read.'),
  ];
}

/**
 * @param {ChangedFile} file
 * @param {string} href
 */
function fileRow(file, href) {
  const { path, oldPath, status, note } = file;
  const cut = path.lastIndexOf('/') + 1;
  const where = oldPath ? `${path.slice(0, cut)}${cut ? ' · ' : ''}was ${oldPath}` : path.slice(0, cut);
  return el(
    'a',
    { class: 'row file', href },
    el('span', { class: 'file-status', role: 'img', 'aria-label': status }, status.charAt(0).toUpperCase()),
    el(
      'div',
      'row-body',
      el('p', 'row-title whole', ...exactText(path.slice(cut))),
      where && el('p', 'note', ...exactText(where)),
    ),
    note ? el('span', 'note', NOTES.get(note) ?? note) : lineCounts(file),
  );
}
