import { captionOf, linesOf, nearbyAttribute, phraseOf, phrasesOf, selfOrInside } from '../dom.js';
import { css, findPreferred, words } from '../vocabulary.js';
import { isShell, readApproval, readCommand } from './approval.js';
import { readCodeBlock } from './code-block.js';
import { onlyButton } from './button-group.js';
import { readPlan } from './plan.js';

const MAX_SUMMARY_LENGTH = 300;
const MAX_OUTPUT_LENGTH = 1500;

/** @param {Element} call */
function readLine(call) {
  const action = call.querySelector(css('tool.action'));
  if (action)
    return { action: captionOf(action), details: phraseOf(call.querySelector(css('tool.details'))) };

  // The oldest lines are a verb and a target in two bare spans.
  const phrases = phrasesOf(findPreferred(call, 'tool.header') ?? call, css('button.any')).map(
    ({ text }) => text,
  );
  if (phrases.length === 2) return { action: phrases[0], details: phrases[1] };
  const said = phrases.join(' ');
  const summary = said.length > MAX_SUMMARY_LENGTH ? `${said.slice(0, MAX_SUMMARY_LENGTH)}…` : said;
  return { action: '', details: '', summary };
}

/**
 * The end of a command's output, which says how it went.
 * @param {Element} call
 */
function readOutput(call) {
  const element = findPreferred(call, 'shell.result');
  const output = element ? linesOf(element).trimEnd() : '';
  return output.length > MAX_OUTPUT_LENGTH ? `…${output.slice(-MAX_OUTPUT_LENGTH)}` : output;
}

/**
 * A card that is folded or compact does not hold its command, only what it was for and the programs in it.
 * @param {Element} call
 */
function readShell(call) {
  if (!isShell(call)) return null;
  const hasCommand = call.querySelector(css('shell.command', 'shell.token')) !== null;
  if (!hasCommand && call.querySelector(css('tool.action'))) return readLine(call);
  const { text } = readCommand(call);
  const description = captionOf(call.querySelector(css('shell.description')));
  const programs = phraseOf(call.querySelector(css('shell.candidates')));
  const purpose = description && programs ? `${description} (${programs})` : description || programs;
  // All else that a compact card says is its verb.
  if (!hasCommand && call.querySelector(css('shell.compact')))
    return { action: text || 'Shell', details: purpose };
  return { action: 'Shell', details: text || purpose };
}

/** @param {Element} call */
function readEdit(call) {
  const filename = captionOf(findPreferred(call, 'edit.filename'));
  if (!filename) return null;
  const counts = [...call.querySelectorAll(css('edit.counts'))]
    .flatMap((holder) => phrasesOf(holder, css('edit.filename')))
    .map(({ text }) => text);
  /** @type {(name: 'edit.additions' | 'edit.deletions', pattern: RegExp) => number | undefined} */
  const count = (name, pattern) => {
    const digits =
      /\d+/.exec(phraseOf(call.querySelector(css(name))))?.[0] ?? pattern.exec(counts.join(' '))?.[1];
    return digits === undefined ? undefined : Number(digits);
  };
  const block = readCodeBlock(call);
  return {
    action: 'Edit',
    details: filename,
    filename,
    additions: count('edit.additions', /\+(\d+)/),
    deletions: count('edit.deletions', /[-−](\d+)/),
    diff: block.diffLines.length > 0 ? block : undefined,
  };
}

/** @param {Element} call */
function readSubagent(call) {
  const card = selfOrInside(call, css('subagent.card'));
  if (!card) return null;
  const title = captionOf(findPreferred(card, 'subagent.title'));
  const stops = [...card.querySelectorAll(css('subagent.stop'))].map((element) => ({
    label: 'Stop',
    element,
  }));
  return {
    action: 'Subagent',
    details: title,
    loading: stops.length > 0 || card.querySelector(css('subagent.running')) !== null,
    isSubagent: true,
    offer:
      stops.length > 0
        ? { kind: 'job', description: title, text: '', buttons: onlyButton('stop', stops) }
        : null,
  };
}

/**
 * @param {Element} call
 * @param {Element} row
 */
export function readToolCall(call, row) {
  const toolCallId = nearbyAttribute(call, 'data-tool-call-id', row);
  const approval = readApproval(call);
  if (approval?.kind === 'command') {
    const candidates = phraseOf(call.querySelector(css('shell.candidates')));
    return { type: 'command', toolCallId, candidates, offer: approval };
  }
  const plan = approval ? null : readPlan(call);
  if (plan) return { ...plan, toolCallId };

  const loading = nearbyAttribute(call, 'data-tool-status', row) === 'loading';
  const shell = readShell(call);
  const content = shell ?? readSubagent(call) ?? readEdit(call) ?? readLine(call);
  const output = shell && !loading ? readOutput(call) : '';
  const hasError = call.closest(css('tool.failed')) !== null;
  return {
    type: 'tool',
    toolCallId,
    loading,
    ...content,
    ...(output && { summary: output }),
    ...(hasError && { outcome: 'failed' }),
    ...(words('label.skipped').includes(content.action) && { outcome: 'skipped' }),
    ...(approval && { offer: approval }),
  };
}
