/** What the plugins for all bundlers share. */
/// <reference types="node" />
import { readFile, writeFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { DiptychError } from '../backend/error';
import { kindOf } from '../base/kind';
import type { Schema } from '../custom/schema';
import { invalid, spell } from '../math/checks';
import { checkOptions, type OptionKinds } from '../math/options';
import { Naga } from './naga';
import { SourceError } from './source-error';
import { translate } from './translate';

export interface PluginOptions {
  /** Matches the paths of the files to translate. Default: all that end in `.wgsl`. */
  include?: RegExp;
  /** Whether to write each file's types beside it, as `name.wgsl.d.ts`. Default true. */
  types?: boolean;
}

const PLUGIN_OPTIONS: OptionKinds<PluginOptions> = { include: 'object', types: 'boolean' };

export function checkPluginOptions(owner: string, options: PluginOptions): Required<PluginOptions> {
  const { include = /\.wgsl$/, types = true } = checkOptions(owner, options, PLUGIN_OPTIONS);
  if (kindOf(include) !== 'RegExp') throw invalid(owner, 'include', spell(include), 'a regular expression');
  return { include, types };
}

/** The shader source of a WGSL file, as JSON. It throws, with the line and the reason, if a backend can't run it. */
export async function shaderJson(text: string, path: string, writesTypes: boolean): Promise<string> {
  const naga = await Naga.load();
  try {
    const translation = translate(text, naga);
    if (writesTypes && !path.includes('node_modules')) {
      await writeIfChanged(`${path}.d.ts`, declarationsOf(path, translation));
    }
    return JSON.stringify({ file: basename(path), ...translation });
  } catch (error) {
    if (!(error instanceof SourceError)) throw error;
    const { line, message } = error;
    // Vite's overlay and Rollup's log show `loc`.
    const loc = { file: path, line, column: 0 };
    throw Object.assign(new DiptychError('shader-error', `${path}:${line}: ${message}`), { loc });
  }
}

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
