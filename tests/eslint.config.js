import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['**/node_modules/', 'tests/.cache/'] },
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.webextensions } } },
  { files: ['tests/**', 'www/bundle.js', 'src/package/**'], languageOptions: { globals: globals.node } },
  { files: ['**/*.jsx'], languageOptions: { parserOptions: { ecmaFeatures: { jsx: true } } } },
  { rules: { eqeqeq: 'error', 'prefer-const': 'error', 'no-unused-vars': ['error', { argsIgnorePattern: '^_' }] } },
];
