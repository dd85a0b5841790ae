import { join, resolve } from 'node:path';
import ts from 'typescript';
import { ROOT } from './entry-points.js';

const { config } = ts.readConfigFile(join(ROOT, 'tsconfig.json'), ts.sys.readFile);

/** The repository's settings. */
export const COMPILER_OPTIONS = ts.parseJsonConfigFileContent(config, ts.sys, ROOT).options;

/**
 * Some files, with all that they import, under the repository's settings.
 * @param {string[]} files
 * @param {ts.CompilerOptions} [overrides]
 * @param {Map<string, string>} [texts] More files that aren't on disk, by path.
 */
export function createProgram(files, overrides = {}, texts = new Map()) {
  const options = { ...COMPILER_OPTIONS, ...overrides };
  const host = ts.createCompilerHost(options);
  host.readFile = (file) => texts.get(resolve(file)) ?? ts.sys.readFile(file);
  return ts.createProgram([join(ROOT, 'modules.d.ts'), ...files, ...texts.keys()], options, host);
}
