import { button } from './cards.js';
import { diffView } from './diff.js';
import { h } from './dom.js';
import { generationIs, state } from './state.js';

function counts({ additions, deletions }, added, removed) {
  return [additions > 0 && h(added, `+${additions}`), deletions > 0 && h(removed, `-${deletions}`)];
}

function review(row) {
  const status = 'span.composer-code-block-status';
  return h(
    '.composer-edit-file-review-wrapper',
    h(
      '.composer-code-block-header',
      h('span.composer-code-block-filename', row.filename),
      counts(row, status, status),
    ),
    row.diff && diffView(row.diff),
    row.state === 'pending' && [
      h('span.block-attribution-pill', 'Protected file'),
      h(
        '.composer-tool-call-status-row',
        h(
          '.composer-tool-call-control-row',
          button(row, '.anysphere-text-button.composer-skip-button', 'skip', 'Skip'),
          button(row, '.anysphere-button.composer-run-button', 'run', 'Accept', '^'),
        ),
      ),
    ],
  );
}

export function editCard(row) {
  if (row.review) return review(row);
  const name = 'span.ui-edit-tool-call__';
  const loading = row.status === 'loading' ? '.ui-edit-tool-call__filename--loading' : '';
  const parts = [
    h(
      '.ui-tool-call-card__header',
      { title: `${state.options.path}/${row.filename}` },
      h(`${name}filename${loading}`, row.filename),
      row.bareCounts ? counts(row, 'span', 'span') : counts(row, `${name}additions`, `${name}deletions`),
    ),
    row.diff && h('.ui-tool-call-card__body', diffView(row.diff, { preview: true })),
  ];
  if (generationIs('G4')) return h('div', { 'data-component': 'transcript-card-root' }, parts);
  return h('.ui-tool-call-card.ui-edit-tool-call', parts);
}
