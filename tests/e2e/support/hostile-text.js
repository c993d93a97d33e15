// Seeded input for the Telegram formatter, each with what a reader must find in its messages.
const ODD_WORDS = [
  ...['<', '>', '&', '"', '&amp;', '&#0;', '</pre>', '<b>', '<a href="x">', '%1', '\\', '修正', '😀', 'é'],
  ...['مرحبا', 'שלום'],
  ...['\u202e', '\u200b', '\u00a0', '\u2028', '\u3164', '\x1b[1m', '\0', '\r', '\t', '\ud83d.', '.\ude00'],
];
const LANGUAGES = ['', 'js', 'c++', '"><b>', 'x'.repeat(10_000)];
const SIGNS = { add: '+', rem: '-', ctx: ' ', hunk: '' };

const escapeHtml = (text) => text.replace(/[<>&"]/g, (character) => `&#${character.charCodeAt(0)};`);

/** Each piece is `{ html, text }`. */
const concat = (pieces, between = '') => ({
  html: pieces.map(({ html }) => html).join(between),
  text: pieces.map(({ text }) => text).join(between),
});
const wrap = (tag, { html, text }, attributes = '') => ({
  html: `<${tag}${attributes}>${html}</${tag}>`,
  text,
});
const signed = (diffLines) => diffLines.map(({ kind, text }) => SIGNS[kind] + text).join('\n');

export class HostileText {
  #state;
  #codeBlocks = [];
  /** Short lines of code, which must arrive unbroken and with their indentation. */
  #lines = [];
  #links = [];

  constructor(seed) {
    this.#state = Math.imul(seed + 1, 0x9e3779b1);
  }

  #below(limit) {
    this.#state = (Math.imul(this.#state, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.#state / 2 ** 32) * limit);
  }

  #pick(list) {
    return list[this.#below(list.length)];
  }

  #some(most, make) {
    return Array.from({ length: 1 + this.#below(most) }, (_, at) => make(at));
  }

  #word() {
    const luck = this.#below(400);
    if (luck === 0) return this.#pick(['x', '😀', '"', '&', '修', ' ', '\n']).repeat(this.#below(9000));
    return luck < 100 ? this.#pick(ODD_WORDS) : `w${this.#below(1e6)}`;
  }

  #words(most, gaps = [' ', ' ', ' ', '', '  ', '\n', '\n\n']) {
    return this.#some(most, () => this.#word() + this.#pick(gaps)).join('');
  }

  #prose() {
    // An HTML parser has its own ways with control characters and lone surrogates.
    const text = this.#words(6).replace(/(?!\n)[\p{Cc}\p{Cs}]/gu, ' ');
    return { html: escapeHtml(text), text };
  }

  #link() {
    const label = `link${this.#links.length}`;
    const url = `https://example.com/${'a&'.repeat(this.#pick([1, 1, 400, 900]))}`;
    if (this.#below(4) === 0) {
      const unusable = this.#pick(['javascript:x', 'tg://user?id=1', '/a', url + 'a'.repeat(40_000)]);
      return wrap('a', this.#prose(), ` href="${escapeHtml(unusable)}"`);
    }
    this.#links.push(url);
    return wrap('a', { html: label, text: label }, ` href="${escapeHtml(url)}"`);
  }

  #inline(depth = 0) {
    const luck = this.#below(10);
    if (luck === 0) return this.#link();
    if (luck < 5 || depth > 3) return this.#prose();
    const tag = this.#pick(['b', 'em', 'del', 'code', 'span']);
    return wrap(tag, concat(this.#some(3, () => this.#inline(depth + 1))));
  }

  #code() {
    const line = () => {
      if (this.#below(5) === 0) return this.#words(8);
      const short = `${' '.repeat(this.#below(9))}call${this.#below(1e9)}(a < b, "c d");`;
      this.#lines.push(short);
      return short;
    };
    const lines = ['begin', ...this.#some(this.#pick([3, 300]), line)];
    return { code: lines.join('\n'), language: this.#pick(LANGUAGES), filename: this.#pick(['', '<a>.js']) };
  }

  #diffLines() {
    return this.#some(200, () => ({ kind: this.#pick(Object.keys(SIGNS)), text: this.#words(6) }));
  }

  #codeBlock() {
    const block = this.#below(4) === 0 ? { filename: '', diffLines: this.#diffLines() } : this.#code();
    const html = `<pre data-code-block="${this.#codeBlocks.push(block) - 1}"></pre>`;
    return { html, text: block.filename + (block.code ?? signed(block.diffLines)) };
  }

  #list(depth) {
    const isNumbered = this.#below(2) === 0;
    const items = this.#some(4, (at) => {
      const { html, text } = wrap('li', this.#block(depth + 1));
      return { html, text: (isNumbered ? `${at + 1}.` : '•') + text };
    });
    return wrap(isNumbered ? 'ol' : 'ul', concat(items));
  }

  #table() {
    const row = () => wrap('tr', concat(this.#some(4, () => wrap('td', this.#inline(2)))));
    return wrap('table', concat(this.#some(10, row)));
  }

  #block(depth = 0) {
    const luck = this.#below(depth > 2 ? 5 : 9);
    if (luck < 4)
      return wrap(this.#pick(['p', 'p', 'h2', 'div']), concat(this.#some(12, () => this.#inline())));
    if (luck === 4) return this.#codeBlock();
    if (luck === 5) return this.#table();
    if (luck === 6) return wrap('blockquote', concat(this.#some(3, () => this.#block(depth + 1))));
    return this.#list(depth);
  }

  answer() {
    const { html, text } = concat(this.#some(8, () => this.#block()));
    const input = { type: 'assistant', html, codeBlocks: this.#codeBlocks };
    return { input, text, lines: this.#lines, links: this.#links };
  }

  prompt() {
    const text = this.#words(3000);
    return { input: { type: 'human', text }, text: `You:${text}` };
  }

  toolCall() {
    const [action, summary, diffLines] = [this.#words(3), this.#words(1500), this.#diffLines()];
    return {
      input: { type: 'tool', action: `Ran${action}`, summary: `Out${summary}`, diff: { diffLines } },
      text: `◦Ran${action}Out${summary}${signed(diffLines)}`,
    };
  }

  request() {
    return { input: { type: 'request', description: 'Build', command: `make${this.#words(3000)}` } };
  }
}
