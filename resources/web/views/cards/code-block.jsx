import { useLayoutEffect, useRef } from 'preact/hooks';
import { signOf } from '../../state/diff-lines.js';
import { IconButton } from '../common/controls.jsx';
import { CopyButton } from '../common/copy-button.jsx';
import { useApp } from '../common/hooks.js';
import { Sheet } from '../common/sheet.jsx';
import { Code } from './code.jsx';

/** @import {CodeBlock as Block} from '../../types.js' */

const titleOf = (/** @type {Block} */ block) =>
  block.filename || block.language || (block.diffLines ? 'Diff' : 'Code');
const textOf = (/** @type {Block} */ block) =>
  block.diffLines?.map((line) => signOf(line) + line.text).join('\n') ?? block.code;

/** @param {{block: Block}} props */
export const CodeBlock = ({ block }) => (
  <div class="code-block">
    <CodeBlockContent block={block} />
  </div>
);

/** @param {{block: Block}} props */
export function CodeBlockContent({ block }) {
  const { render, sheets } = useApp();
  const latest = useRef(block);
  // In full screen, too, it goes on streaming.
  useLayoutEffect(() => {
    latest.current = block;
    if (sheets.current) render();
  }, [block]);
  return (
    <>
      <div class="code-toolbar">
        <span class="code-name">{titleOf(block)}</span>
        <CopyButton text={() => textOf(block)} />
        <IconButton
          icon="expand"
          label="Full screen"
          onClick={() => sheets.open(<CodeSheet latest={latest} />)}
        />
      </div>
      <div class="code-block-viewport" tabIndex={0}>
        <Code block={block} />
      </div>
    </>
  );
}

/** @param {{latest: {current: Block}}} props */
const CodeSheet = ({ latest: { current: block } }) => (
  <Sheet title={titleOf(block)} isFull tools={<CopyButton text={() => textOf(block)} />}>
    <Code block={block} isFull />
  </Sheet>
);
