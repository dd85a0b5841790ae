/** Checks everything in dist/ that a browser may load, bundled libraries and decoders included. */
import { defineConfig } from 'eslint/config';
import { floorRules } from './rules.js';

/** The build plugin, the conformance command and the libraries that only they use. */
const RUNS_IN_NODE = [
  'dist/{rollup,conformance-cli}.js',
  'dist/{src/rollup,test/conformance/cli}/**',
  'dist/vendor/{@shaderfrog,es-module-lexer,wgsl_reflect}/**',
];

export default defineConfig(
  // Comments are carried over from the source, and must not switch this check off.
  { linterOptions: { noInlineConfig: true } },
  floorRules(['dist/**/*.js'], RUNS_IN_NODE),
);
