/** Type-checks each `ts` block of the manual, or of the files given, as a module of its own. */
import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import ts from 'typescript';
import { ENTRY_POINTS, ROOT } from './build/entry-points.js';
import { createProgram } from './build/typescript-program.js';
import { codeBlocks } from './code-blocks.js';

/** What a snippet may use without declaring it, besides the exports of `diptych`. */
const USUAL_VARIABLES = `
  declare const renderer: import('diptych').Renderer;
  declare const scene: import('diptych').Scene;
  declare const camera: import('diptych').PerspectiveCamera;
  declare const assets: import('diptych').AssetManager;
  declare const mesh: import('diptych').Mesh;
  declare const material: import('diptych').StandardMaterial;
  declare const texture: import('diptych').Texture;
  declare const model: Awaited<ReturnType<typeof import('diptych/gltf').loadGltf>>;
  declare const canvas: HTMLCanvasElement;
  declare const container: HTMLElement;
  declare const url: string;`;

function manualPages() {
  const topics = readdirSync(join(ROOT, 'docs')).filter((name) => name.endsWith('.md'));
  return [join(ROOT, 'README.md'), ...topics.map((name) => join(ROOT, 'docs', name))];
}

/** Makes each export of `diptych` a global, which a snippet's own import or declaration then shadows. */
function globalExports() {
  const program = createProgram([ENTRY_POINTS.diptych]);
  const checker = program.getTypeChecker();
  const file = program.getSourceFile(ENTRY_POINTS.diptych);
  const library = file && checker.getSymbolAtLocation(file);
  if (!library) throw new Error(`${ENTRY_POINTS.diptych} is not a module.`);
  const aliases = checker.getExportsOfModule(library).map(({ name }) => `export import ${name} = library.${name};`);
  return `import * as library from 'diptych'; declare global { ${aliases.join('\n')} ${USUAL_VARIABLES} }`;
}

const pages = process.argv.length > 2 ? process.argv.slice(2).map((file) => resolve(file)) : manualPages();
const snippets = new Map(pages.flatMap((page) =>
  // The padding makes an error's line that of the page.
  codeBlocks(readFileSync(page, 'utf8'), 'ts').map(({ code, linesBefore }) => [
    `${page}.${linesBefore}.ts`,
    `${'\n'.repeat(linesBefore)}${code}export {};`,
  ]),
));

const texts = new Map([...snippets, [join(ROOT, 'snippet-globals.d.ts'), globalExports()]]);
const program = createProgram([], { noUnusedLocals: false, noUnusedParameters: false }, texts);
const faults = [...snippets.keys()].flatMap((file) => ts.getPreEmitDiagnostics(program, program.getSourceFile(file)));

const report = ts.formatDiagnostics(faults, ts.createCompilerHost({})).replace(/\.md\.\d+\.ts/g, '.md');
console.log(report || `${snippets.size} snippets check.`);
process.exitCode = faults.length ? 1 : 0;
