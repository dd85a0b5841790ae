/**
 * A plugin for Rollup and Vite that turns each imported WGSL file into a shader source for both backends.
 * @module diptych/rollup
 */
/// <reference types="node" />
import { readFile, writeFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { DiptychError } from '../backend/error';
import { kindOf } from '../base/kind';
import type { Schema } from '../custom/schema';
import { invalid, spell } from '../math/checks';
import { checkOptions, type OptionKinds } from '../math/options';
import { hotModule } from './hot-module';
import { SourceError } from './source-error';
import { Naga } from './naga';
import { translate } from './translate';

export interface PluginOptions {
  /** Matches the paths of the files to translate. Default: all that end in `.wgsl`. */
  include?: RegExp;
  /** Whether to write each file's types beside it, as `name.wgsl.d.ts`. Default true. */
  types?: boolean;
}

/** The part of the plugin interface that it uses. */
export interface Plugin {
  name: string;
  /** Only Vite calls this. */
  configResolved(config: { command: string }): void;
  transform(text: string, id: string): Promise<{ code: string; map: { mappings: '' } } | undefined>;
}

const OWNER = 'diptych/rollup';
const PLUGIN_OPTIONS: OptionKinds<PluginOptions> = { include: 'object', types: 'boolean' };

/** Needs the package `naga-wasm`. A file that a backend can't run fails the build, with its line and the reason. */
export function diptych(options: PluginOptions = {}): Plugin {
  const { include = /\.wgsl$/, types = true } = checkOptions(OWNER, options, PLUGIN_OPTIONS);
  if (kindOf(include) !== 'RegExp') throw invalid(OWNER, 'include', spell(include), 'a regular expression');
  let isServing = false;
  return {
    name: 'diptych',
    configResolved({ command }) {
      isServing = command === 'serve';
    },
    async transform(text, id) {
      if (id.search(include) < 0) return undefined;
      const naga = await Naga.load();
      try {
        const translation = translate(text, naga);
        if (types && !id.includes('node_modules')) await writeIfChanged(`${id}.d.ts`, declarationsOf(id, translation));
        const source = JSON.stringify({ file: basename(id), ...translation });
        return { code: isServing ? hotModule(source) : `export default ${source};`, map: { mappings: '' } };
      } catch (error) {
        if (!(error instanceof SourceError)) throw error;
        const { line, message } = error;
        // Vite's overlay and Rollup's log show `loc`.
        const loc = { file: id, line, column: 0 };
        throw Object.assign(new DiptychError('shader-error', `${id}:${line}: ${message}`), { loc });
      }
    },
  };
}

export default diptych;

function declarationsOf(id: string, { uniforms, textures }: Schema): string {
  const fields = Object.entries(uniforms).map(
    ([name, type]) => `  ${name}: ${typeof type === 'string' ? `'${type}'` : `['vec4', ${type[1]}]`};\n`,
  );
  return (
    `// Generated from ${basename(id)} by diptych/rollup.\n` +
    "import type { ShaderSource } from 'diptych';\n\n" +
    `declare const source: ShaderSource<${fields.length ? `{\n${fields.join('')}}` : 'Record<never, never>'}, ` +
    `${textures.map((name) => `'${name}'`).join(' | ') || 'never'}>;\n` +
    'export default source;\n'
  );
}

/** A needless write would wake every watcher of the folder. */
async function writeIfChanged(path: string, text: string): Promise<void> {
  if ((await readFile(path, 'utf8').catch(() => undefined)) !== text) await writeFile(path, text);
}
