import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { ENTRY_POINTS, ROOT } from './entry-points.js';

export const SHADER_FILE = /\.(wgsl|glsl)$/;
const RENDERER_SHADER = /^shaders-(wgsl|glsl)[\\/]/;
const COMMENT = /\/\/.*|\/\*[^]*?\*\//g;

/**
 * The plugin is TypeScript, and is needed before any build of it exists.
 * @returns {Promise<import('diptych/rollup').Plugin>}
 */
async function startPlugin() {
  // A module in a data URL has no folder to resolve packages from.
  const naga = pathToFileURL(createRequire(join(ROOT, 'package.json')).resolve('naga-wasm')).href;
  const { outputFiles: [{ contents }] } = await build({
    entryPoints: [ENTRY_POINTS['diptych/rollup']],
    bundle: true,
    format: 'esm',
    alias: { 'naga-wasm': naga },
    external: ['node:*', naga],
    write: false,
  });
  const { diptych } = await import(`data:text/javascript;base64,${Buffer.from(contents).toString('base64')}`);
  return diptych();
}

/** @type {ReturnType<typeof startPlugin> | undefined} */
let plugin;

/**
 * A module that exports a shader's text, less its comments and indentation, which no app's minifier could remove from
 * a string.
 * @param {string} shader
 */
export function textModule(shader) {
  const lines = shader.replace(COMMENT, ' ').split('\n').map((line) => line.trim());
  const text = lines.filter((line) => line !== '').join('\n');
  return `export default \`${text.replace(/[\\`$]/g, '\\$&')}\n\`;\n`;
}

/**
 * The module for a shader file. The renderer's own are text; those of scenes and demos go the way that an app's do.
 * @param {string} file
 */
export async function shaderModule(file) {
  const text = readFileSync(file, 'utf8');
  if (RENDERER_SHADER.test(relative(ROOT, file))) return textModule(text);
  plugin ??= startPlugin();
  const translated = await (await plugin).transform(text, file);
  if (!translated) throw new Error(`${file} is neither WGSL nor one of the renderer's shaders.`);
  return translated.code;
}
