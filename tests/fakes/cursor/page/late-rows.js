// What G5 draws in its rows and G4 does not.
import { answers, autoRunMenu, button, PLAIN, program, shellTokens } from './cards.js';
import { control, decoy } from './controls.js';
import { h, icon } from './dom.js';

const SHELL = 'ui-shell-tool-call';

/** A row that is no message. Nothing but the kind of its row tells it from one. */
export function aside({ text, role, buttons = [] }) {
  return h(
    'div',
    { role },
    h('span.ui-6tm3b9d', text),
    buttons.map((label) => decoy(h('button', label))),
  );
}

function toolLine(action, details) {
  return h(
    '.ui-tool-call-line',
    h('span.ui-tool-call-line-action', action),
    h('span.ui-tool-call-line-details', details),
  );
}

function answerRow(row) {
  const [skip, always, allow, run] = answers(row, {
    skip: `button.ui-button.${SHELL}__skip-btn`,
    always: 'button.ui-button',
    allow: 'button.ui-button',
    run: `button.ui-button.${SHELL}__run-btn`,
  });
  return h(
    '.ui-7lay0ut',
    { 'data-layout': 'row' },
    autoRunMenu(row, 'button.ui-button'),
    skip,
    always && h(`.${SHELL}__allowlist-button-wrapper`, always),
    allow,
    run,
  );
}

function shellParts(row) {
  if (row.state === 'skipped') return toolLine('Skipped', row.description);
  if (row.state === 'generating') return toolLine('Generating command');
  const isPending = row.state === 'pending';
  if (row.compact && !isPending) {
    return [
      h('span', 'Ran'),
      h(`span.${SHELL}__line-description`, row.description),
      h(`span.${SHELL}__line-summary`, program(row)),
    ];
  }
  const options = h('button', { 'aria-haspopup': 'menu', 'aria-label': 'Shell command options' }, '…');
  const header = h(
    '.ui-2hd5r8w',
    h(`span.${SHELL}__description`, row.description),
    h(`span.${SHELL}__summary`, program(row)),
    decoy(options, { row }),
  );
  if (!isPending && !row.unfolded)
    return [header, row.output && decoy(h(`button.${SHELL}__output-preview`, row.output), { row })];
  return [
    header,
    h('code.ui-4cmd1zp', '$ ', shellTokens(row)),
    row.output && h(`.${SHELL}__output`, row.output),
    isPending && answerRow(row),
  ];
}

export function lateShellCard(row) {
  const modifier = { pending: 'pending', running: 'with-stop' }[row.state] ?? 'expandable';
  return h(`.${SHELL}.${SHELL}--${modifier}`, { 'data-shell-tool-call-marker': 'root' }, shellParts(row));
}

/** Any other card, put together from the shared parts. */
export function componentCard(row) {
  const part = (name, tag, ...children) => h(tag, { 'data-component': `transcript-card-${name}` }, children);
  const root = part(
    'root',
    row.clickable ? 'button' : 'div',
    part(
      'header',
      'div',
      part('header-icon', 'span', icon('tools')),
      part('header-title', 'span', row.title),
      !row.clickable && decoy(part('header-expand', 'button', icon('chevron-down')), { row }),
    ),
    part(
      'content',
      'div',
      row.lines.map((line) => part('row', 'div', line)),
    ),
    row.state === 'pending' &&
      part(
        'footer',
        'div',
        row.timeout && part('timeout', 'span', row.timeout),
        button(row, PLAIN.skip, 'skip', 'Skip'),
        button(row, PLAIN.run, 'run', 'Run'),
      ),
  );
  return row.clickable ? control(root, { label: row.title, control: 'decoy', row }) : root;
}
