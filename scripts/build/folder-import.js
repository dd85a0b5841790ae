import { readdirSync } from 'node:fs';
import { join } from 'node:path';

/** `import modules from 'folder:./path'` gives every `.ts` file there but the index, so no list needs keeping. */
export const FOLDER_PREFIX = 'folder:';

/** @param {string} folder */
export function filesInFolder(folder) {
  const names = readdirSync(folder).filter((name) => name.endsWith('.ts') && name !== 'index.ts');
  return names.sort().map((name) => join(folder, name));
}

/**
 * The source of a module whose default export lists the files' namespaces.
 * @param {string[]} files
 */
export function listModules(files) {
  const imports = files.map((file, index) => `import * as module${index} from ${JSON.stringify(file)};\n`);
  return `${imports.join('')}export default [${files.map((_, index) => `module${index}`).join(', ')}];\n`;
}
