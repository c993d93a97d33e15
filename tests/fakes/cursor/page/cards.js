// The cards that ask for approval.
import { driftHint } from '../drift/hook.js';
import { monaco } from './code.js';
import { answer, control, decoy } from './controls.js';
import { h, icon } from './dom.js';
import { toggleMenu } from './menus.js';
import { generationIs, state } from './state.js';

const HINTS = {
  G1: { run: '⏎' },
  G2: { run: ' ↩', skip: ' Esc' },
  G3: { run: '⏎', skip: ' Esc', always: '⇧⏎' },
  G4: { run: '⏎', skip: 'Esc', always: '⇧⏎' },
  G5: { run: '⌥⌘Y', skip: 'Esc', always: '⇧⏎' },
};

/** Cursor draws some text twice, once out of sight. */
export function text(row, words, selector = 'span') {
  const doubled = row.doubled ?? generationIs('G3');
  return [h(selector, words), doubled && h('span.ui-7hd02kq', { 'aria-hidden': true }, words)];
}

export function button(row, selector, kind, label, hint = HINTS[state.options.generation][kind]) {
  const attributes = selector.startsWith('button')
    ? { type: 'button' }
    : { 'data-click-ready': selector !== 'span' || null };
  const keys =
    driftHint(kind) ?? (hint && h(generationIs('G5') ? 'span.ui-button__kbs' : 'span.ui-3kbd8xa', hint));
  const element = h(selector, attributes, text(row, label), keys);
  return control(element, answer(row, kind, label));
}

export function program(row) {
  if (!('command' in row)) return row.tool ?? row.target.replace(/^https?:\/\/([^/]+).*/, '$1');
  return row.command.trim().split(/\s/)[0];
}

function alwaysLabel(row) {
  if (typeof row.always === 'string') return row.always;
  if (generationIs('G5') && 'command' in row) return `Always Run '${program(row)}'`;
  const old = generationIs('G1', 'G2') ? row.ask !== 'gate' : generationIs('G3') && row.ask === 'fetch';
  return old ? `Allowlist '${program(row)}'` : 'Always Run';
}

/** Skip first and Run last; `allow` is a further one-off approval, as the sandbox offers. */
export function answers(row, { skip, always, allow, run }) {
  return [
    button(row, skip, 'skip', 'Skip'),
    row.always && button(row, always, 'always', alwaysLabel(row)),
    row.allow && button(row, allow, 'allow', 'Allow'),
    button(row, run, 'run', 'Run'),
  ];
}

/** A settings menu among a card's answers. */
export function autoRunMenu(row, selector, label = 'Auto-Run in Sandbox') {
  const element = h(selector, { 'aria-haspopup': 'menu' }, label, icon('chevron-down'));
  const item = (words) => decoy(h('.ui-menu__row', { role: 'menuitem' }, words));
  const draw = () => h('.ui-menu', { role: 'menu' }, ['Ask Every Time', 'Run Everything'].map(item));
  return decoy(element, { row, act: () => toggleMenu(element, { draw, delayMs: 0 }) });
}

function runInBackground(row, selector) {
  return decoy(h(selector, 'Run in background'), { row });
}

export function oldControls(row, ...extras) {
  const buttons = answers(row, {
    skip: '.anysphere-text-button.composer-skip-button',
    always: '.anysphere-secondary-button',
    // Styled as a second Run button, so that the class alone does not identify Run.
    allow: '.anysphere-secondary-button.composer-run-button',
    run: '.anysphere-button.composer-run-button',
  });
  return h('.composer-tool-call-control-row', extras, h('.composer-tool-call-status-row', buttons));
}

function terminalBlock(row) {
  const command =
    row.commandForm === 'editor'
      ? h('.composer-terminal-command-editor', row.command && monaco(row.command, row.paintedLines))
      : h('span.composer-terminal-command-expanded-text', row.command);
  const style = row.compact ? 'compact-mode' : 'tool-call-block-container';
  const background = runInBackground(row, '.anysphere-text-button');
  return h(
    `.composer-tool-call-container.composer-terminal-${style}`,
    h(
      '.composer-terminal-top-header',
      h('span.composer-terminal-top-header-description', text(row, row.description)),
      h('span.composer-terminal-top-header-candidates', program(row)),
    ),
    h('.composer-terminal-command-wrapper', h('span', '$'), command),
    row.output && h('.composer-terminal-output', row.output),
    row.state === 'pending' &&
      oldControls(row, autoRunMenu(row, '.composer-tool-call-allowlist-button'), background),
    row.state === 'running' && h('.composer-tool-call-control-row', background),
  );
}

export function shellTokens(row) {
  return (row.command.match(/\s+|\S+/g) ?? []).map((token, index) => {
    const kind = !token.trim() ? 'whitespace' : index === 0 ? 'command' : 'text';
    return h(`span.ui-shell-tool-call__token--${kind}`, token);
  });
}

function shellCommand(row) {
  const tokens = shellTokens(row);
  if (row.commandForm === 'tokens') return h('.ui-4cmd1zp', tokens);
  return h('.ui-shell-tool-call__command', h('span', '$ '), tokens);
}

function shellToolCall(row, footerAttributes = {}) {
  const modifier = { pending: '.ui-shell-tool-call--pending', running: '.ui-shell-tool-call--with-stop' };
  const options = h('button', { 'aria-haspopup': 'menu', 'aria-label': 'Shell command options' }, '…');
  const halt = h(
    'button.ui-shell-tool-call__glass-stop',
    { 'aria-label': 'Stop command' },
    icon('debug-stop'),
  );
  const footer = generationIs('G2') ? '.ui-shell-tool-call__approval-row' : '.ui-shell-tool-call__footer';
  const background = runInBackground(row, 'button.ui-button');
  const buttons = answers(row, {
    skip: 'button.ui-button.ui-shell-tool-call__skip-btn',
    always: 'button.ui-button.ui-shell-tool-call__allowlist-button',
    allow: 'button.ui-button',
    run: 'button.ui-button.ui-shell-tool-call__run-btn',
  });
  const parts = [
    h(
      '.ui-tool-call-card__header',
      h('span.ui-shell-tool-call__description', text(row, row.description)),
      h('span.ui-shell-tool-call__summary', program(row)),
      decoy(options, { row, label: 'Shell command options' }),
      row.state === 'running' && decoy(halt, { row, label: 'Stop command' }),
    ),
    shellCommand(row),
    row.output && h('.ui-shell-tool-call__output', row.output),
    row.state === 'pending' &&
      h(footer, footerAttributes, autoRunMenu(row, 'button.ui-button'), background, buttons),
    row.state === 'running' && h('.ui-6act0wn', background),
  ];
  const call = `.ui-shell-tool-call${modifier[row.state] ?? ''}`;
  // Both nestings have been seen.
  if (generationIs('G2')) return h('.ui-tool-call-card', h(call, parts));
  return h(call, h('.ui-tool-call-card', parts));
}

export const PLAIN = { skip: 'button', always: 'button', allow: 'button', run: 'button.ui-2pr1m4y' };

function transcriptCard(row) {
  const root = { 'data-component': 'transcript-card-root' };
  const footer = { 'data-component': 'transcript-card-footer' };
  if (state.options.shellClasses) return h('div', root, shellToolCall(row, footer));
  const background = runInBackground(row, 'button');
  return h(
    'div',
    root,
    h('.ui-4cmd1zp', row.command),
    row.state === 'pending' && h('div', footer, autoRunMenu(row, 'button'), background, answers(row, PLAIN)),
    row.state === 'running' && h('div', footer, background),
  );
}

export function shellCard(row) {
  if (generationIs('G1')) return terminalBlock(row);
  return generationIs('G4') ? transcriptCard(row) : shellToolCall(row);
}

export function mcpCard(row) {
  const pending = row.state === 'pending';
  if (generationIs('G4')) {
    return h(
      '.ui-tool-call-card',
      h('.ui-tool-call-card__header', `Run ${row.tool}`),
      pending &&
        h('div', { 'data-tool-approval-gate': '' }, h('span', 'Pending approval'), answers(row, PLAIN)),
    );
  }
  return h(
    '.composer-tool-call-container.composer-mcp-tool-call-block',
    h(
      '.composer-tool-call-header',
      h('span.mcp-header-verb', 'Run'),
      h('span.mcp-header-tool-name', row.tool),
    ),
    pending && oldControls(row),
  );
}
