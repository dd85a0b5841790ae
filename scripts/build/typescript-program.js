import { join, resolve } from 'node:path';
import ts from 'typescript';
import { ROOT } from './entry-points.js';

/**
 * Some files, with all that they import, under the repository's settings.
 * @param {Map<string, string>} [texts] More files that aren't on disk, by path.
 */
export function createProgram(files, texts = new Map()) {
  const { config } = ts.readConfigFile(join(ROOT, 'tsconfig.json'), ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, ROOT);
  const lenient = { ...options, noUnusedLocals: false, noUnusedParameters: false };
  const readFile = (file) => texts.get(resolve(file)) ?? ts.sys.readFile(file);
  const host = Object.assign(ts.createCompilerHost(lenient, true), { readFile });
  return ts.createProgram([join(ROOT, 'modules.d.ts'), ...files, ...texts.keys()], lenient, host);
}

/** Visits a node and all beneath it, in the order of the text. */
export function walk(node, visit) {
  visit(node);
  ts.forEachChild(node, (child) => walk(child, visit));
}
