/**
 * By Prism's name: the grammars that it builds on, in order, then its other names and file extensions.
 * The build embeds these grammars.
 * @type {Record<string, [needs: string, aliases: string]>}
 */
export const LANGUAGES = {
  bash: ['', 'sh shell shellscript zsh'],
  c: ['clike', ''],
  cpp: ['clike c', 'c++ cc cxx h hpp'],
  csharp: ['clike', 'c# cs'],
  css: ['', 'scss less'],
  go: ['clike', 'golang'],
  java: ['clike', ''],
  javascript: ['clike', 'js mjs cjs'],
  json: ['', 'jsonc'],
  jsx: ['markup clike javascript', 'javascriptreact'],
  kotlin: ['clike', 'kt kts'],
  markup: ['', 'html xml svg vue'],
  powershell: ['', 'ps1 pwsh'],
  python: ['', 'py'],
  ruby: ['clike', 'rb'],
  rust: ['', 'rs'],
  sql: ['', ''],
  swift: ['', ''],
  toml: ['', ''],
  tsx: ['markup clike javascript jsx typescript', 'typescriptreact'],
  typescript: ['clike javascript', 'ts mts cts'],
  yaml: ['', 'yml'],
};

/**
 * @param {{language?: string, filename?: string}} block
 * @returns {string[]} The grammars to load, ending with the block's own. None if we have none for it.
 */
export function grammarsFor({ language, filename }) {
  for (const hint of [language, filename?.split('.').pop()]) {
    if (!hint) continue;
    for (const [name, [needs, aliases]] of Object.entries(LANGUAGES)) {
      if ([name, ...aliases.split(' ')].includes(hint.toLowerCase()))
        return [...needs.split(' ').filter(Boolean), name];
    }
  }
  return [];
}
