/**
 * The shader plugin, for webpack 5.
 * @module diptych/webpack
 */
/// <reference types="node" />
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { checkPluginOptions, type PluginOptions } from './shader-module';

export type { PluginOptions };

/** The part of webpack's plugin interface that it uses. */
export interface Plugin {
  apply(compiler: { options: { module: { rules: unknown[] } } }): void;
}

/** As in `diptych/rollup`. */
export function diptych(options: PluginOptions = {}): Plugin {
  const { include, types } = checkPluginOptions('diptych/webpack', options);
  const root = dirname(createRequire(import.meta.url).resolve('diptych/package.json'));
  const test = (path: string): boolean => path.search(include) >= 0;
  const rule = { test, type: 'javascript/auto', loader: join(root, 'dist/webpack-loader.js'), options: { types } };
  return {
    apply(compiler) {
      compiler.options.module.rules.push(rule);
    },
  };
}

export default diptych;
