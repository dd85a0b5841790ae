/**
 * A plugin for Rollup and Vite that turns each imported WGSL file into a shader source for both backends.
 * @module diptych/rollup
 */
import { hotModule } from './hot-module';
import { checkPluginOptions, shaderJson, type PluginOptions } from './shader-module';

export type { PluginOptions };

/** The part of the plugin interface that it uses. */
export interface Plugin {
  name: string;
  /** Only Vite calls this. */
  configResolved(config: { command: string }): void;
  transform(text: string, id: string): Promise<{ code: string; map: { mappings: '' } } | undefined>;
}

/** Needs the package `naga-wasm`. A file that a backend can't run fails the build, with its line and the reason. */
export function diptych(options: PluginOptions = {}): Plugin {
  const { include, types } = checkPluginOptions('diptych/rollup', options);
  let isServing = false;
  return {
    name: 'diptych',
    configResolved({ command }) {
      isServing = command === 'serve';
    },
    async transform(text, id) {
      if (id.search(include) < 0) return undefined;
      const source = await shaderJson(text, id, types);
      return { code: isServing ? hotModule(source) : `export default ${source};`, map: { mappings: '' } };
    },
  };
}

export default diptych;
