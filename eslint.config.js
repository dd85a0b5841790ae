import js from '@eslint/js';
import stylistic from '@stylistic/eslint-plugin';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';
import { floorRules } from './scripts/floor/rules.js';

const NO_API_TYPES = {
  selector: 'Identifier[name=/^(GPU|WebGL)[A-Z2]/]',
  message: 'Only a driver may name the types of a graphics API.',
};

const RUNS_IN_A_BROWSER = ['{src,backends,demos,test/conformance}/**/*.ts'];
const RUNS_IN_NODE = ['src/{rollup,node,render-command}/**', 'test/conformance/cli/**'];

export default defineConfig(
  globalIgnores(['dist', 'build']),
  js.configs.recommended,
  { files: ['**/*.ts'], extends: [typescript.configs.recommended] },
  // Tests and scripts run in Node, and hand functions to a page.
  { files: ['**/*.{js,mjs,cjs}'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  { files: ['test/**/*.js'], languageOptions: { globals: globals.jest } },
  {
    plugins: { '@stylistic': stylistic },
    rules: {
      'curly': ['error', 'multi-line'],
      'eqeqeq': ['error', 'always', { null: 'ignore' }],
      'prefer-const': 'error',
      '@stylistic/comma-dangle': ['error', 'always-multiline'],
      '@stylistic/eol-last': 'error',
      '@stylistic/max-len': ['error', { code: 120, ignoreUrls: true }],
      '@stylistic/no-multiple-empty-lines': ['error', { max: 1 }],
      '@stylistic/no-trailing-spaces': 'error',
      '@stylistic/quotes': ['error', 'single', { avoidEscape: true, allowTemplateLiterals: 'avoidEscape' }],
      '@stylistic/semi': 'error',
    },
  },
  { files: ['**/*.ts'], rules: { '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_' }] } },
  { files: ['src/**/*.ts'], rules: { 'no-restricted-syntax': ['error', NO_API_TYPES] } },
  // With types, the floor's rules know which interface a member belongs to.
  { files: RUNS_IN_A_BROWSER, ignores: RUNS_IN_NODE, languageOptions: { parserOptions: { projectService: true } } },
  floorRules(RUNS_IN_A_BROWSER, RUNS_IN_NODE),
);
