/** Checks everything in dist/ that a browser may load, bundled libraries and decoders included. */
import { defineConfig } from 'eslint/config';
import { floorRules } from './rules.js';

/** The build plugins, the commands, Node's renderer and the libraries that only they use. */
const RUNS_IN_NODE = [
  'dist/{rollup,webpack,webpack-loader,esbuild,node,conformance-cli,render-cli}.js',
  'dist/{src/rollup,src/node,src/render-command,test/conformance/cli}/**',
  'dist/vendor/{@shaderfrog,es-module-lexer,wgsl_reflect}/**',
];

export default defineConfig(
  // These hold the same code as the rest, minified.
  { ignores: ['dist/browser/**'] },
  // Comments are carried over from the source, and must not switch this check off.
  { linterOptions: { noInlineConfig: true } },
  floorRules(['dist/**/*.js'], RUNS_IN_NODE),
);
