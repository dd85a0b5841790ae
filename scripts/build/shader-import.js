import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { ENTRY_POINTS, ROOT } from './entry-points.js';
import { minifyShader } from './minify-shader.js';

const RENDERER_SHADER = /^shaders-(wgsl|glsl)[\\/]/;

let plugin;

/** The plugin is TypeScript, and is needed before any build of it exists. */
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

/** The module for a shader file. The renderer's own are text; those of scenes and demos go the way that an app's do. */
export async function shaderModule(file) {
  const text = readFileSync(file, 'utf8');
  if (RENDERER_SHADER.test(relative(ROOT, file))) return `export default ${JSON.stringify(minifyShader(text))};`;
  return (await (await (plugin ??= startPlugin())).transform(text, file)).code;
}
