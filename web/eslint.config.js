import js from '@eslint/js';
import globals from 'globals';
import { readFileSync } from 'node:fs';
import typescript from 'typescript-eslint';

// The tests' pages have the exports of stage.js as globals.
const stage = readFileSync(new URL('test/support/stage.js', import.meta.url), 'utf8');
const declared = [...stage.matchAll(/^export (?:async function|function|const) (\w+)/gm)].map((match) => match[1]);
const inPages = [...declared, 'Billow', 'THREE', 'WIDTH', 'HEIGHT', 'tryAnyValue', 'methodsThatAnswer'];

export default typescript.config(
  { ignores: ['**/dist', '**/site', '**/out'] },
  js.configs.recommended,
  {
    files: ['**/*.jsx'],
    // Only this parser sees that a tag uses its component.
    extends: [typescript.configs.recommended],
  },
  { files: ['**/*.js', '**/*.jsx'], languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  {
    files: ['**/*.test.js'],
    languageOptions: { globals: Object.fromEntries(inPages.map((name) => [name, false])) },
    rules: { 'no-redeclare': ['error', { builtinGlobals: false }] },
  },
  {
    files: ['**/*.ts'],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
    },
  },
);
