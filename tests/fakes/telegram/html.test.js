// The parsing cases are the kinds on which `parseHtml` was compared with TDLib 1.8.65.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { checkMessage, parseHtml } from './html.js';

const brief = ({ text, entities }) => [text, ...entities.map((entity) => Object.values(entity).join(' '))];

const PARSED = [
  ['😀<B>é</b ><em x=1 y>a</>', '😀éa', 'bold 2 1', 'italic 3 1'],
  ['&lt;&gt&amp;&quot; > & &nbsp;&LT;&ltx', '<>&" > & &nbsp;&LT;&ltx'],
  ['&#65;&#x1F600;&#X41;&#0;&#x10FFFF;&#00000065;', 'A😀&#X41;&#0;&#x10FFFF;&#00000065;'],
  ['<b></b><span class=TG-spoiler>a</span>', 'a', 'spoiler 0 1'],
  ['<blockquote expandable="false">a</blockquote>', 'a', 'expandable_blockquote 0 1'],
  ['<pre><code class="language-c++">a</code></pre>', 'a', 'pre 0 1 c++'],
  ['<code class="language-js"><pre>a</pre></code>', 'a', 'pre 0 1 js'],
  ['<pre><code class="language-js">a</code>b</pre>', 'ab', 'pre 0 2', 'code 0 1'],
  ['<a href="src/a.js">a</a><a href="file:///a.b">b</a><a href="http://localhost:3000">c</a>', 'abc'],
  ['<a href="cart.js">a</a>', 'a', 'text_link 0 1 http://cart.js/'],
  ['<a href="HTTPS://É.Test/A b?x&amp;y">a</a>', 'a', 'text_link 0 1 https://É.test/A%20b?x&y'],
  ['<a href="http://[:1]/">a</a>', 'a'],
  ['<a>a.test</a>', 'a.test', 'text_link 0 6 http://a.test/'],
];

const UNPARSABLE = [
  ['é<br>', 'Unsupported start tag "br" at byte offset 2'],
  ['a < b', 'Unsupported start tag "" at byte offset 2'],
  ['<b/>', 'Unsupported start tag "b/" at byte offset 0'],
  ['a<b', 'Unclosed start tag at byte offset 1'],
  ['<a href="x', 'Unclosed start tag at byte offset 0'],
  ['<a href=', 'Unclosed start tag "a" at byte offset 0'],
  ['<a href=http://a>', 'Unexpected end of name token at byte offset 8'],
  ['<b>a</b', 'Unclosed end tag at byte offset 4'],
  ['😀</b>', 'Unexpected end tag at byte offset 4'],
  ['<b><i>a</b>', 'Unmatched end tag at byte offset 7, expected "</i>", found "</b>"'],
  ['<i><b>a', 'Can\'t find end tag corresponding to start tag "b"'],
  ['<span>a</span>', 'Tag "span" must have class "tg-spoiler" at byte offset 0'],
  ['<b />', 'Empty attribute name in the tag "b" at byte offset 0'],
  ['<tg-emoji>a</tg-emoji>', 'Invalid custom emoji identifier specified'],
  ['<tg-time unix=5 format=q>a</tg-time>', 'Invalid date format used'],
  [
    '&#xD83D;&#xDE00;',
    'Text contains invalid Unicode characters after decoding HTML entities, check for unmatched surrogate code units',
  ],
];

const STORED = [
  [' \na\r\n<b>b\tc\x1b \n</b> ', 'a\nb c', 'bold 2 3'],
  ['\n<pre>  a</pre>', '  a', 'pre 0 3'],
  ['<b>a</b><b>b</b>', 'ab', 'bold 0 2'],
  ['<b>a<code>b</code>c</b>', 'abc', 'bold 0 1', 'code 1 1', 'bold 2 1'],
  ['<pre>a<i>b</i><a href="a.test">c</a></pre>', 'abc', 'pre 0 3'],
  ['<blockquote>a<blockquote>b</blockquote><pre>c</pre></blockquote>', 'abc', 'blockquote 0 3', 'pre 2 1'],
];

for (const [html, ...expected] of PARSED)
  test(`parses ${html}`, () => assert.deepEqual(brief(parseHtml(html)), expected));

for (const [html, reason] of UNPARSABLE)
  test(`refuses ${html}`, () =>
    assert.throws(() => parseHtml(html), { description: `Bad Request: can't parse entities: ${reason}` }));

for (const [html, ...expected] of STORED)
  test(`stores ${JSON.stringify(html)}`, () => assert.deepEqual(brief(checkMessage(html)), expected));

test('limits count code points after parsing, and bytes before', () => {
  const refuses = (html, reason) =>
    assert.throws(() => checkMessage(html), { message: `Bad Request: ${reason}` });
  assert.equal(checkMessage(`<b>${'😀'.repeat(4096)}</b>\n`).text.length, 8192);
  refuses('😀'.repeat(4097), 'message is too long');
  assert.equal(checkMessage('a'.padEnd(32768)).text, 'a');
  refuses('a'.padEnd(32769), 'text is too long');
  refuses('', 'message text is empty');
  refuses('<b> </b>\n', 'text must be non-empty');
  refuses(`<a href="https://a.test/${'x'.repeat(1000)}">a</a> `.repeat(10), 'ENTITIES_TOO_LONG');
});
