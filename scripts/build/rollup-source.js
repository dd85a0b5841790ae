import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { transform } from 'esbuild';
import { ENTRY_POINTS } from './entry-points.js';
import { filesInFolder, FOLDER_PREFIX, listModules } from './folder-import.js';
import { minifyShader, SHADER_FILE } from './minify-shader.js';

const FOLDER_MODULE = 'folder-contents.js';

const exportText = (text) => `export default ${JSON.stringify(text)};`;

/** A Rollup plugin that reads this repository's source: TypeScript, and the modules that `modules.d.ts` declares. */
export function source() {
  return {
    name: 'source',
    resolveId(specifier, importer) {
      if (!specifier.startsWith(FOLDER_PREFIX)) return ENTRY_POINTS[specifier];
      return resolve(dirname(importer), specifier.slice(FOLDER_PREFIX.length), FOLDER_MODULE);
    },
    load(id) {
      if (id.endsWith(FOLDER_MODULE)) return listModules(filesInFolder(dirname(id)));
      if (SHADER_FILE.test(id)) return exportText(minifyShader(readFileSync(id, 'utf8')));
    },
    async transform(code, id) {
      if (id.endsWith('.ts')) return (await transform(code, { loader: 'ts', target: 'es2022', sourcefile: id })).code;
    },
  };
}
