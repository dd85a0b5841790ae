import { dirname, resolve } from 'node:path';
import ts from 'typescript';
import { ENTRY_POINTS } from './entry-points.js';
import { createProgram } from './typescript-program.js';

/** `npm run types` does the checking, which would double the time that this takes. */
const DECLARATIONS_ONLY = { noEmit: false, noCheck: true, declaration: true, emitDeclarationOnly: true };

/** @param {string} file */
export const declarationPath = (file) => file.replace(/(\.[jt]s)?$/, '.d.ts');

/**
 * A Rollup plugin that supplies each module's declarations, without the members marked `@internal`. It compiles them
 * all in one program, where rollup-plugin-dts by itself would make a program for each entry point.
 * @returns {import('rollup').Plugin}
 */
export function declarations() {
  /** @type {Map<string, string>} */
  const texts = new Map();
  return {
    name: 'declarations',
    buildStart() {
      const program = createProgram(Object.values(ENTRY_POINTS), DECLARATIONS_ONLY);
      const { diagnostics } = program.emit(undefined, (file, text) => texts.set(resolve(file), text));
      if (diagnostics.length > 0) this.error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost({})));
    },
    resolveId(specifier, importer) {
      if (!importer) return specifier;
      const path = ENTRY_POINTS[specifier] ?? resolve(dirname(importer), specifier);
      return [path, resolve(path, 'index')].map(declarationPath).find((file) => texts.has(file));
    },
    load: (id) => texts.get(id),
  };
}
