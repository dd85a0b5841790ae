import js from '@eslint/js';
import stylistic from '@stylistic/eslint-plugin';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';
import { floorRules } from './scripts/floor/rules.js';

/** Forbids static and dynamic imports whose specifier matches, and any other syntax given. */
function forbid(files, specifier, message, ...more) {
  const selector = `:matches(ImportDeclaration, ImportExpression, ExportAllDeclaration, ExportNamedDeclaration)
    > Literal.source[value=/${specifier.source.replaceAll('\\/', '\\x2F')}/]`;
  return { files, rules: { 'no-restricted-syntax': ['error', { selector, message }, ...more] } };
}

const NO_API_TYPES = {
  selector: 'Identifier[name=/^(GPU|WebGL)[A-Z2]/]',
  message: 'Only a driver may name the types of a graphics API.',
};

const IMPORT_DIRECTIONS = [
  forbid(
    ['src/**'],
    /(^|\/)(backends|test|demos|scripts)\/|^(diptych|twgl|@webgpu|node:)/,
    'The core imports src/, the shader folders and its libraries. It meets the drivers only in renderer/candidates.ts.',
    NO_API_TYPES,
  ),
  forbid(
    ['src/renderer/candidates.ts', 'src/rollup/**'],
    /(^|\/)(test|demos|scripts)\/|^(diptych|twgl|@webgpu)/,
    'The core imports no test, demo or graphics library.',
    NO_API_TYPES,
  ),
  forbid(['src/backend/**'], /^(?!\.\/)/, 'The backend interface imports nothing.', NO_API_TYPES),
  forbid(
    ['backends/webgpu/**'],
    /^(?!\.\/|\.\.\/\.\.\/src\/backend(\/|$)|@webgpu\/types$)/,
    'This driver imports only its own files, src/backend and @webgpu/types.',
  ),
  forbid(
    ['backends/webgl2/**'],
    /^(?!\.\/|\.\.\/\.\.\/src\/backend(\/|$)|twgl\.js$)/,
    'This driver imports only its own files, src/backend and twgl.js.',
  ),
  forbid(
    ['demos/**', 'test/{bench,browser,conformance,demos,package}/**'],
    /\.\.\/(src|backends|shaders-\w+)\//,
    'Import the library by its public entry points.',
  ),
];

const RUNS_IN_A_BROWSER = ['{src,backends,demos,test/conformance}/**/*.ts'];
const RUNS_IN_NODE = ['src/rollup/**', 'test/conformance/cli/**'];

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
  IMPORT_DIRECTIONS,
  // With types, the floor's rules know which interface a member belongs to.
  { files: RUNS_IN_A_BROWSER, ignores: RUNS_IN_NODE, languageOptions: { parserOptions: { projectService: true } } },
  floorRules(RUNS_IN_A_BROWSER, RUNS_IN_NODE),
);
