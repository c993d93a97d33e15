import { render } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { signOf } from '../../state/diff-lines.js';
import { holdsSelection, morph } from '../common/morph.js';

/** @import {Tokens} from '../../syntax/colour.js' */
/** @import {CodeBlock} from '../../types.js' */

// Elements are what costs, so only this many lines are coloured, or in a diff drawn.
const INLINE_LINES = 80;
const FULL_LINES = 2000;
const MAX_COLOURED_LINE_LENGTH = 120;
const RECOLOUR_MS = 250;

/** @param {Tokens[number]} tokens */
export const colouredText = (tokens) =>
  tokens.map(([colour, text]) => (colour ? <span class={`syntax-${colour}`}>{text}</span> : text));

/**
 * Shows the text at once, and colours it when it is in sight and nothing of it is selected.
 * @param {{block: CodeBlock, isFull?: boolean}} props
 */
export function Code({ block, isFull }) {
  const maxLines = isFull ? FULL_LINES : INLINE_LINES;
  const ref = useRef(/** @type {HTMLElement | null} */ (null));
  const shown = useRef({ block, isSeen: false, timer: 0 }).current;

  async function colour() {
    shown.timer = 0;
    const asked = shown.block;
    const lines = (asked.diffLines?.map(({ text }) => text) ?? asked.code.split('\n')).slice(0, maxLines);
    const source = lines.join('\n');
    if (source.length > maxLines * MAX_COLOURED_LINE_LENGTH) return;
    const tokens = await import('../../syntax/colour.js').then(
      ({ colourLines }) => colourLines(source, asked),
      () => undefined,
    );
    if (!tokens || !ref.current) return;
    if (asked !== shown.block || holdsSelection(ref.current)) colourSoon();
    else morph(ref.current, draw(asked, maxLines, tokens));
  }

  function colourSoon() {
    if (shown.isSeen) shown.timer ||= setTimeout(colour, RECOLOUR_MS);
  }

  useLayoutEffect(() => {
    const watcher = new IntersectionObserver((entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      watcher.disconnect();
      shown.isSeen = true;
      colour();
    });
    watcher.observe(/** @type {HTMLElement} */ (ref.current?.parentElement));
    return () => watcher.disconnect();
  }, []);

  useLayoutEffect(() => {
    const node = /** @type {HTMLElement} */ (ref.current);
    const before = shown.block;
    shown.block = block;
    const isPlain = !before.diffLines && !block.diffLines;
    const hasGrown = before !== block && isPlain && block.code.startsWith(before.code);
    if (!hasGrown) morph(node, draw(block, maxLines));
    else if (node.lastChild instanceof Text) node.lastChild.appendData(block.code.slice(before.code.length));
    else node.append(block.code.slice(before.code.length));
    colourSoon();
  }, [block]);

  return (
    <pre class="code">
      <code ref={ref} />
    </pre>
  );
}

/**
 * @param {CodeBlock} block
 * @param {number} maxLines
 * @param {Tokens} tokens Of its first lines.
 * @returns {Node} Off the page, for `morph`.
 */
function draw({ code, diffLines }, maxLines, tokens = []) {
  const words = (/** @type {string} */ text, /** @type {number} */ at) =>
    tokens[at] ? colouredText(tokens[at]) : text;
  const diff = diffLines?.slice(0, maxLines).map((line, at) => (
    <span class="diff-line" data-kind={line.kind}>
      <span class="sign">{signOf(line)}</span>
      {signOf(line) ? words(line.text, at) : line.text}
      {'\n'}
    </span>
  ));
  const rest = (diffLines?.length ?? 0) - maxLines;
  const where = maxLines < FULL_LINES ? 'in full screen' : 'in a copy';
  if (rest > 0) diff?.push(<span class="diff-line" data-kind="meta">{`… ${rest} more ${where}`}</span>);

  const holder = document.createElement('div');
  const plain = () => code.split('\n').flatMap((line, at) => [at > 0 && '\n', words(line, at)]);
  render(diff ?? (tokens.length > 0 ? plain() : code), holder);
  holder.normalize();
  return holder;
}
