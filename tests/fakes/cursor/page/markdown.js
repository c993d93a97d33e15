// A small Markdown subset, drawn with each generation's classes.
import { codeBlock } from './code.js';
import { diffBlock } from './diff.js';
import { h } from './dom.js';
import { generationIs } from './state.js';

const INLINE = /(`[^`]+`|\*\*[^*]+\*\*|\*[^*\s][^*]*\*|\[[^\]]+\]\([^)\s]+\))/;
const FILE_NAME = /^[\w./-]+\.(js|ts|tsx|json|md|py|cpp|h|css)$/;
const LIST_ITEM = /^(?:[-*]|\d+\.) /;
const BLOCK_START = /^(?:```|#{1,6} |> |\||[-*] |\d+\. |\s*$)/;

function part(tag, name, ...children) {
  return h(generationIs('G3', 'G4') ? `${tag}.ui-markdown__${name}` : tag, ...children);
}

function bold(text) {
  if (generationIs('G1', 'G3')) return h('span.font-semibold', text);
  return h('span', { 'data-streamdown': 'strong' }, text);
}

function inline(text) {
  return text.split(INLINE).map((piece, index) => {
    if (index % 2 === 0) return piece;
    const inner = piece.slice(1, -1);
    if (piece.startsWith('`')) {
      return part('code', 'inline-code', { role: FILE_NAME.test(inner) ? 'button' : null }, inner);
    }
    if (piece.startsWith('**')) return bold(inner.slice(1, -1));
    if (piece.startsWith('*')) return h('em', inner);
    const [label, href] = inner.split('](');
    return part('a', 'link', { href }, label);
  });
}

function table(lines) {
  const [head, , ...body] = lines.map((line) => line.replace(/^\||\|$/g, '').split('|'));
  const cell = (tag) => (text) => h(tag, inline(text.trim()));
  const rows = body.map((cells) => h('tr', cells.map(cell('td'))));
  return part('table', 'table', h('thead', h('tr', head.map(cell('th')))), h('tbody', rows));
}

/** Takes one block off the front of `lines`. */
function nextBlock(lines) {
  const first = lines.shift();
  const takeWhile = (test) => {
    const end = lines.findIndex((line) => !test(line));
    return lines.splice(0, end < 0 ? lines.length : end);
  };
  if (!first.trim()) return null;
  if (first.startsWith('```')) {
    const code = takeWhile((line) => line !== '```');
    lines.shift();
    if (first.startsWith('```diff:')) return diffBlock(code.join('\n'), first.slice('```diff:'.length));
    return codeBlock(code.join('\n'), ...first.slice(3).split(/[: ]/));
  }
  const heading = /^(#{1,6}) (.*)/.exec(first);
  if (heading) return part(`h${heading[1].length}`, 'heading', inline(heading[2]));
  if (first.startsWith('> ')) return part('blockquote', 'blockquote', inline(first.slice(2)));
  if (first.startsWith('|')) return table([first, ...takeWhile((line) => line.startsWith('|'))]);
  if (LIST_ITEM.test(first)) {
    const items = [first, ...takeWhile((line) => LIST_ITEM.test(line))];
    const item = (line) => part('li', 'list-item', inline(line.replace(LIST_ITEM, '')));
    return part(/^\d/.test(first) ? 'ol' : 'ul', 'list', items.map(item));
  }
  return part('p', 'paragraph', inline([first, ...takeWhile((line) => !BLOCK_START.test(line))].join('\n')));
}

export function markdown(text) {
  const lines = text.split('\n');
  const blocks = [];
  while (lines.length) blocks.push(nextBlock(lines));
  return blocks;
}

const policy = trustedTypes.createPolicy('simulator', { createHTML: (html) => html });

/** The page's security policy keeps this inert, except for a refresh, which has to be disarmed. */
export function rawHtml(html) {
  const template = document.createElement('template');
  template.innerHTML = policy.createHTML(html);
  for (const meta of template.content.querySelectorAll('meta')) meta.removeAttribute('http-equiv');
  return template.content;
}
