// Small pieces that several screens share.

import { revealInvisible } from '../../state/invisible.js';
import { Button } from './controls.jsx';
import { Icon } from './icon.jsx';

/** @import {Blank, Counts} from '../../types.js' */

/** @typedef {Omit<import('preact').ComponentProps<'p'>, 'children'> & {children?: string | false}} LineProps */

/** @param {LineProps} props A paragraph that is left out while it has no text. */
export const Line = (props) => (props.children ? <p {...props} /> : null);

/** @param {LineProps} props */
export const Note = (props) => <Line class="note" {...props} />;

/** @param {LineProps} props */
export const Warning = (props) => <Line class="warning" {...props} />;

/** @param {LineProps} props */
export const ErrorLine = (props) => <Line class="error" role="alert" {...props} />;

/** @param {string} text Shown with whatever could hide or reorder part of it spelled out. */
export const exactText = (text) =>
  revealInvisible(text).map((part) => (part.invisible ? <mark>{part.text}</mark> : part.text));

/** @param {Counts} counts */
export function lineCounts({ additions = 0, deletions = 0 }) {
  if (!additions && !deletions) return null;
  return (
    <span class="counts">
      {additions > 0 && <span class="added">+{additions}</span>}
      {additions > 0 && deletions > 0 && ' '}
      {deletions > 0 && <span class="removed">−{deletions}</span>}
    </span>
  );
}

/** @param {{count: number}} props */
export const Badge = ({ count }) =>
  count > 0 ? <span class="badge">{count > 99 ? '99+' : count}</span> : null;

/** @param {import('../../types.js').Status} props */
export const StatusLabel = ({ label, tone }) => (
  <span class="status" data-tone={tone}>
    {label}
  </span>
);

/**
 * Stands where there is nothing to list, and says why.
 * @param {{icon: import('./icon.jsx').IconName, why?: Blank | false}} props
 */
export function BlankSlate({ icon, why }) {
  if (!why) return null;
  return (
    <div class="blank">
      {why.isLoading ? <span class="spinner" /> : <Icon name={icon} />}
      <Line class="blank-title">{why.title}</Line>
      <Note>{why.detail}</Note>
      {why.retry && <Button onClick={why.retry}>Try again</Button>}
    </div>
  );
}
