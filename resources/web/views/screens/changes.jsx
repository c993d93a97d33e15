import { findChat } from '../../state/chats.js';
import { hrefs } from '../../state/router.js';
import { ActionButton } from '../cards/action-bar.jsx';
import { Button } from '../common/controls.jsx';
import { useApp, useFetched } from '../common/hooks.js';
import { memo } from '../common/memo.jsx';
import { BlankSlate, exactText, Line, lineCounts } from '../common/parts.jsx';
import { Screen } from '../frame.jsx';
import { ago, clock, counted } from '../words.js';

/** @import {ChangedFile} from '../../types.js' */

/** @typedef {{files: ChangedFile[], truncated?: boolean, since?: string}} Changes */

/** By failure code. The relay's own sentence follows. */
export const FAILURE_TITLES = new Map(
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
const BASES = Object.entries({ head: 'Uncommitted', turn: 'This turn' });

/**
 * The project's changed files.
 * @param {import('../../state/router.js').Route} props
 */
export default function ChangesScreen({ chatId = '', base = 'head' }) {
  const { choice, connection, queries, router } = useApp();
  const { link, state } = connection;
  const chat = findChat(state, chatId);
  // Before `isShown` is read, so that no other chat's Keep All is offered.
  choice.want({ chatId });
  // Files are most likely to have changed when the agent starts or stops something.
  /** @type {import('../../state/fetched.js').Fetched<Changes>} */
  const changes = useFetched(
    () => queries.ask('list_changes', { chatId, base }),
    `${link === 'online'} ${chat?.status}`,
  );
  const { data, failure } = changes;
  const keep = choice.isShown ? state.changedFiles.actions[0] : undefined;
  const detail = base === 'turn' ? 'No file has changed since this turn began.' : 'Everything is committed.';
  const why =
    changes.blank(FAILURE_TITLES.get(failure?.code ?? '') ?? 'The changes could not be read') ??
    (!data?.files.length && { title: 'No changes', detail });

  const bar = (
    <div class="segments" role="group" aria-label="Compare with">
      {BASES.map(([value, label]) => (
        <Button aria-pressed={value === base} onClick={() => router.replace(hrefs.changes(chatId, value))}>
          {label}
        </Button>
      ))}
    </div>
  );
  const footer = keep && (
    <footer class="action-footer">
      <p class="note">{counted(state.changedFiles.count, 'file')} to review in Cursor</p>
      <ActionButton handle={keep.selectorPath} done="Kept">
        Keep All
      </ActionButton>
    </footer>
  );
  return (
    <Screen
      title="Changes"
      status={chat && { label: chat.project || 'Connected', tone: 'quiet' }}
      parent={hrefs.chat(chatId)}
      refreshed={changes}
      bar={bar}
      footer={footer}
    >
      {data && !why && <FileList {...data} chatId={chatId} base={base} />}
      <BlankSlate icon="changes" why={why} />
      <Line class="note footnote">{data && `Read ${ago(changes.at)}`}</Line>
    </Screen>
  );
}

const FileList = memo((/** @type {Changes & {chatId: string, base: string}} */ props) => {
  const { files, truncated, since, chatId, base } = props;
  const total = (/** @type {'additions' | 'deletions'} */ side) =>
    files.reduce((sum, file) => sum + (file[side] ?? 0), 0);
  return (
    <div>
      <h2 class="section-title spread">
        {`${counted(files.length, 'file')}${since ? ` since ${clock(since)}` : ''} `}
        {lineCounts({ additions: total('additions'), deletions: total('deletions') })}
      </h2>
      <ul class="rows">
        {files.map((file) => (
          <FileRow key={file.path} file={file} href={hrefs.diff(chatId, base, file.path)} />
        ))}
      </ul>
      <Line class="warning footnote">
        {truncated && 'Other files may have changed too: not all could be read.'}
      </Line>
    </div>
  );
});

/** @param {{file: ChangedFile, href: string}} props */
function FileRow({ file, href }) {
  const { path, oldPath, status, note } = file;
  const cut = path.lastIndexOf('/') + 1;
  const where = oldPath ? `${path.slice(0, cut)}${cut ? ' · ' : ''}was ${oldPath}` : path.slice(0, cut);
  return (
    <li>
      <a class="row file" href={href}>
        <span class="file-status" role="img" aria-label={status}>
          {status.charAt(0).toUpperCase()}
        </span>
        <div class="row-body">
          <p class="row-title whole">{exactText(path.slice(cut))}</p>
          {where && <p class="note">{exactText(where)}</p>}
        </div>
        {note ? <span class="note">{NOTES.get(note) ?? note}</span> : lineCounts(file)}
      </a>
    </li>
  );
}
