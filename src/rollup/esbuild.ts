/**
 * The shader plugin, for esbuild.
 * @module diptych/esbuild
 */
/// <reference types="node" />
import { readFile } from 'node:fs/promises';
import { checkPluginOptions, shaderJson, type PluginOptions } from './shader-module';

export type { PluginOptions };

type Load = (file: { path: string }) => Promise<{ contents: string; loader: 'js' } | undefined>;

/** The part of esbuild's plugin interface that it uses. */
export interface Plugin {
  name: string;
  setup(build: { onLoad(files: { filter: RegExp; namespace: string }, load: Load): void }): void;
}

/** As in `diptych/rollup`. */
export function diptych(options: PluginOptions = {}): Plugin {
  const { include, types } = checkPluginOptions('diptych/esbuild', options);
  const load: Load = async ({ path }) => {
    if (path.search(include) < 0) return undefined;
    return { contents: `export default ${await shaderJson(await readFile(path, 'utf8'), path, types)};`, loader: 'js' };
  };
  // esbuild's filters are Go's regular expressions, which lack much of JavaScript's.
  const filter = options.include ? /./ : include;
  return { name: 'diptych', setup: (build) => build.onLoad({ filter, namespace: 'file' }, load) };
}

export default diptych;
