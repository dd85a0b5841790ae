import { build } from 'esbuild';
import { emscriptenImports } from './emscripten-import.js';
import { SYNTAX_TARGET } from './floor.js';

/**
 * `import script from 'worker:./file'` gives a TypeScript module, with all that it imports, as the text of a classic
 * script. To an app's bundler that is only a string, so there is no worker for it to find, copy or rewrite.
 */
export const WORKER_PREFIX = 'worker:';

/**
 * The source of a module whose default export is the script. It is minified, since no app's minifier can shorten it.
 * @param {string} path Without its extension.
 */
export async function workerModule(path) {
  const { outputFiles } = await build({
    entryPoints: [`${path}.ts`],
    bundle: true,
    format: 'iife',
    minify: true,
    target: SYNTAX_TARGET,
    plugins: [emscriptenImports],
    logLevel: 'silent',
    write: false,
  });
  return `export default ${JSON.stringify(outputFiles[0].text)};`;
}
