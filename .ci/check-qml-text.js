// Fails if a view could show an agent's words as markup, fetch something, or show a text that cannot be translated.
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fail, filesIn, root } from './project.js';

const RULES = [
  {
    pattern: /(?<![\w.])(T\.)?(Text|TextEdit|Label|ToolTip) \{/,
    allowedIn: ['PlainText.qml', 'SelectableText.qml'],
    advice: 'use PlainText or SelectableText',
  },
  {
    pattern: /\.(Auto|Markdown|Rich|Styled)Text\b/,
    allowedIn: ['Prose.qml'],
    advice: 'only sanitised prose may be rich text',
  },
  {
    pattern: /\b(Image \{|XMLHttpRequest|openUrlExternally)/,
    allowedIn: [],
    advice: 'views load nothing, and open links through the shell',
  },
  {
    pattern: /\b(text|title|label|help|yes|placeholderText|Accessible\.(name|description))"?: "[^"]*\p{L}/u,
    allowedIn: [],
    advice: 'put it in qsTr()',
  },
];

const faults = filesIn('qml', /\.qml$/).flatMap((file) =>
  readFileSync(join(root, file), 'utf8')
    .split('\n')
    .flatMap((line, index) =>
      RULES.filter(
        (rule) => rule.pattern.test(line) && !rule.allowedIn.some((name) => name === basename(file)),
      ).map(({ advice }) => `${file}:${index + 1}: ${advice}.`),
    ),
);
if (faults.length > 0) fail(faults.join('\n'));
