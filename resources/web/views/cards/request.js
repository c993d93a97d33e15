import { can } from '../../state/status.js';
import { counted } from '../words.js';
import { button, el, keyedList, redrawn, setAttribute, show, showPending, showText } from '../common/dom.js';
import { exactText } from '../common/parts.js';
import { actionBar } from './action-bar.js';
import { codeBlock } from './code-block.js';
import { ownAnswers } from './own-answers.js';

/** @import {Request} from '../../state/requests.js' */
/** @import {App} from '../../types.js' */

const BLOCKED = 'Blocked: it can be run only in Cursor. ';

/**
 * Asks Cursor to bring a chat on screen, which looking at it from here never does.
 * @param {App} app
 * @returns {import('../common/dom.js').View<string>} Takes the chat's id.
 */
export function revealButton({ taps }, className = '') {
  let chatId = '';
  const subject = () => `reveal ${chatId}`;
  const reveal = () =>
    taps.send({ subject: subject(), name: 'reveal', payload: { chatId }, done: 'Shown in Cursor' });
  const node = button(className, reveal, 'Show in Cursor');
  return {
    node,
    update(id) {
      chatId = id;
      showPending(node, taps.isPending(subject()));
    },
  };
}

/**
 * A command, an approval, an error or a call for attention. Its buttons come after all that they agree to.
 * @param {App} app
 * @returns {import('../common/dom.js').View<Request>}
 */
export function requestCard(app) {
  const heading = redrawn(el('p', 'card-title'), exactText);
  const aside = el('p', 'note');
  const subject = redrawn(el('pre', 'command'), drawCommand);
  const attached = redrawn(el('pre', 'attached'), drawAttached);
  const danger = redrawn(el('p', 'risk'), exactText);
  const diffHost = el('div', 'tool-diff-host');
  const diff = keyedList(diffHost, String, () => codeBlock(app));
  const caution = el('p', 'warning');
  const hint = el('p', 'note', 'This cannot be answered from here right now.');
  const reveal = revealButton(app, 'primary wide');
  const answers = ownAnswers(app);
  const bar = actionBar(app);
  const head = el('div', 'request-head', heading.node, aside);
  const node = el(
    'div',
    'request',
    head,
    subject.node,
    attached.node,
    danger.node,
    diffHost,
    caution,
    hint,
    reveal.node,
    answers.node,
    bar.node,
  );

  return {
    node,
    update(request) {
      const { kind, chatId, candidates, diffBlock, warning, risk, actions } = request;
      const { title, exact } = wordsOf(request);
      // Blank lines could push part of a command out of sight of its buttons.
      const lines = exact.split('\n').length;
      setAttribute(node, 'data-kind', kind);
      heading.update(title);
      showText(aside, [candidates, lines > 1 && counted(lines, 'line')].filter(Boolean).join(' · '));
      subject.update(JSON.stringify([exact, risk?.part ?? '']));
      setAttribute(node, 'data-risk', risk?.level);
      danger.update((risk?.level === 'block' ? BLOCKED : '') + (risk?.reason ?? ''));
      show(danger.node, Boolean(risk?.reason));
      show(subject.node, exact !== '');
      attached.update(request.diff ?? request.output ?? '');
      setAttribute(attached.node, 'data-diff', request.diff && '');
      show(attached.node, Boolean(request.diff ?? request.output));
      diff(diffBlock ? [diffBlock] : []);
      showText(caution, warning);
      show(hint, actions.length === 0 && kind !== 'attention');
      show(reveal.node, actions.length === 0 && can(app.connection.state, chatId, 'reveal'));
      reveal.update(chatId);
      const own = actions.filter(({ type }) => kind === 'decision' && type === 'other');
      answers.update(own);
      bar.update(actions.filter((action) => !own.includes(action)));
    },
  };
}

/**
 * @param {Request} request
 * @returns {{title: string, exact: string}} `exact` is what a yes agrees to.
 */
function wordsOf({ kind, description, command = '', diff }) {
  if (diff) return { title: description, exact: '' };
  if (kind === 'approval') return { title: 'Allow this?', exact: description };
  const fallback = command ? 'Run this command?' : 'The agent is waiting for you';
  return { title: description || fallback, exact: command };
}

/** @param {string} json The command and the part that causes its risk, as one value that can be compared. */
function drawCommand(json) {
  const [command, part] = /** @type {string[]} */ (JSON.parse(json));
  const at = part && part !== command ? command.indexOf(part) : -1;
  if (at < 0) return exactText(command);
  const [before, after] = [command.slice(0, at), command.slice(at + part.length)];
  return [...exactText(before), el('strong', 'risky-part', ...exactText(part)), ...exactText(after)];
}

/** @param {string} text A diff or an output. None of it is cut or folded, since all of it is being judged. */
function drawAttached(text) {
  const lines = text.replace(/\n$/, '').split('\n');
  return lines.map((line) => el('span', { 'data-sign': line[0] ?? '' }, ...exactText(line), '\n'));
}
