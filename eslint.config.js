import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['build/'] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: 'error',
      'no-implied-eval': 'error',
      'no-shadow': 'error',
      'no-var': 'error',
      'prefer-const': 'error',
    },
  },
  { files: ['resources/**'], languageOptions: { globals: globals.browser } },
  {
    files: ['resources/web/**/*.jsx'],
    languageOptions: { parserOptions: { ecmaFeatures: { jsx: true } } },
    // ESLint 9 does not count `<Name />` as a use. For components, tsc's noUnusedLocals does this job.
    rules: { 'no-unused-vars': ['error', { varsIgnorePattern: '^[A-Z]', argsIgnorePattern: '^[A-Z]' }] },
  },
  { files: ['resources/service-worker/**'], languageOptions: { sourceType: 'script' } },
  {
    // Timers and animation frames stall in a hidden window.
    files: ['resources/page/**'],
    rules: { 'no-restricted-globals': ['error', 'setTimeout', 'setInterval', 'requestAnimationFrame'] },
  },
  // Tests hand functions to browsers, so they use both sets of globals.
  {
    files: ['tests/**', '.ci/**', 'resources/*.js'],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
