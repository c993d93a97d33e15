import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { plainLine, quotation, signOf } from '../../state/diff-lines.js';
import { hrefs } from '../../state/router.js';
import { colourLines } from '../../syntax/colour.js';
import { colouredText } from '../cards/code.jsx';
import { Button } from '../common/controls.jsx';
import { useApp, useFetched } from '../common/hooks.js';
import { memo } from '../common/memo.jsx';
import { holdsSelection } from '../common/morph.js';
import { BlankSlate, exactText, Line } from '../common/parts.jsx';
import { Screen } from '../frame.jsx';
import { ago, counted } from '../words.js';
import { FAILURE_TITLES } from './changes.jsx';

/** @import {Tokens} from '../../syntax/colour.js' */
/** @import {Hunk, NumberedLine} from '../../types.js' */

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
 * @param {import('../../state/router.js').Route} props
 */
export default function DiffScreen({ chatId = '', base = 'head', path = '' }) {
  const { connection, drafts, queries, render, router } = useApp();
  // Never by itself once it is shown: that would move what is being read.
  /** @type {import('../../state/fetched.js').Fetched<{hunks: Hunk[], note?: string}>} */
  const diff = useFetched(
    () => queries.ask('get_diff', { chatId, base, path }),
    String(connection.link === 'online'),
    ({ data }) => !data,
  );
  const rows = useRef(/** @type {HTMLDivElement | null} */ (null));
  // A refresh starts all of these afresh.
  const { lines, pages, picked, onPick } = useMemo(() => {
    /** @type {NumberedLine[]} */
    const all =
      diff.data?.hunks.flatMap((hunk) => [{ kind: 'hunk', text: hunk.header }, ...hunk.lines]) ?? [];
    const set = new Set();
    /** @param {NumberedLine} line */
    function toggle(line) {
      if (rows.current && holdsSelection(rows.current)) return;
      if (!set.delete(line)) set.add(line);
      render();
    }
    return { lines: all, pages: [all.slice(0, PAGE_LINES)], picked: set, onPick: toggle };
  }, [diff.data]);
  const drawn = pages.length * PAGE_LINES;

  function showMore() {
    pages.push(lines.slice(pages.length * PAGE_LINES, (pages.length + 1) * PAGE_LINES));
    render();
  }

  function quote() {
    drafts.append(chatId, quotation(path, lines, picked));
    router.go(hrefs.chat(chatId));
  }

  const why =
    diff.blank(FAILURE_TITLES.get(diff.failure?.code ?? '') ?? 'This file’s changes could not be read') ??
    NOTES.get(diff.data?.note ?? '') ??
    (lines.length === 0 && NO_LINES);
  const footer = lines.length > 0 && (
    <footer class="action-footer">
      <p class="note">{picked.size > 0 ? counted(picked.size, 'line') : 'Tap lines to quote them'}</p>
      <Button class="primary" disabled={picked.size === 0} onClick={quote}>
        Quote in prompt
      </Button>
    </footer>
  );
  return (
    <Screen
      title={path.slice(path.lastIndexOf('/') + 1)}
      status={{ label: base === 'turn' ? 'Changed in this turn' : 'Uncommitted changes', tone: 'quiet' }}
      parent={hrefs.changes(chatId, base)}
      refreshed={diff}
      footer={footer}
    >
      <p class="note diff-path">{exactText(path)}</p>
      <div class="hunks" ref={rows} key={diff.at}>
        {pages.map((page) => (
          <Page lines={page} path={path} picked={picked} onPick={onPick} />
        ))}
      </div>
      {lines.length > drawn && (
        <Button class="wide" onClick={showMore}>
          Show more ({counted(lines.length - drawn, 'line')} left)
        </Button>
      )}
      <BlankSlate icon="changes" why={why} />
      <Line class="note footnote">{lines.length > 0 && `Read ${ago(diff.at)}`}</Line>
    </Screen>
  );
}

/** @param {{lines: NumberedLine[], path: string, picked: Set<NumberedLine>, onPick: (line: NumberedLine) => void}} props */
function Page({ lines, path, picked, onPick }) {
  const [tokens, setTokens] = useState(/** @type {Tokens | undefined} */ (undefined));
  useLayoutEffect(() => {
    const source = lines.map((line) => (line.kind === 'hunk' ? '' : plainLine(line))).join('\n');
    if (source && source.length <= MAX_COLOURED_LENGTH)
      colourLines(source, { filename: path }).then(setTokens);
  }, []);
  return lines.map((line, at) => (
    <HunkLine line={line} tokens={tokens?.[at]} isPicked={picked.has(line)} onPick={onPick} />
  ));
}

/** @typedef {{line: NumberedLine, tokens?: Tokens[number], isPicked: boolean, onPick: (line: NumberedLine) => void}} LineProps */

const HunkLine = memo((/** @type {LineProps} */ { line, tokens, isPicked, onPick }) => {
  if (line.kind === 'hunk') return <p class="hunk-header">{line.text}</p>;
  const exact = exactText(plainLine(line));
  // A line with hidden characters keeps their marks instead of colours.
  const hasMarks = exact.some((part) => typeof part !== 'string');
  return (
    <button
      type="button"
      class="hunk-line"
      data-kind={line.kind}
      aria-pressed={isPicked}
      onClick={() => onPick(line)}
    >
      <span class="line-number">{line.newLine ?? line.oldLine}</span>
      <span class="sign">{signOf(line)}</span>
      <code>{tokens && !hasMarks ? colouredText(tokens) : exact}</code>
    </button>
  );
});
