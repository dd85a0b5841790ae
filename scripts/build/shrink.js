import { join } from 'node:path';
import { transform } from 'esbuild';
import ts from 'typescript';
import { ENTRY_POINTS, ROOT } from './entry-points.js';
import { filesInFolder } from './folder-import.js';
import { shortNames } from './internal-names.js';
import { createProgram, walk } from './typescript-program.js';

/** TypeScript can't follow the `folder:` import that brings these in. */
const SCENES = join(ROOT, 'test/conformance/scenes');

/**
 * The core and the WebGPU driver both ask for an adapter. Some bundlers would make that a chunk, and a request, of its
 * own, so the core gets a copy.
 */
const ADAPTER = join(ROOT, 'backends/webgpu/adapter.ts');
const ADAPTER_COPY = join(ROOT, 'backends/webgpu/adapter-for-core.ts');

/** The number that a name such as `gl.TEXTURE_2D` stands for, where the platform's types state it. */
function platformConstant(node, checker) {
  if (!ts.isPropertyAccessExpression(node) || !/^\w+\.[A-Z]\w+$/.test(node.getText())) return;
  const type = checker.getTypeAtLocation(node);
  const declaration = checker.getSymbolAtLocation(node)?.valueDeclaration;
  if (type.isNumberLiteral() && declaration?.getSourceFile().isDeclarationFile) return `(${type.value})`;
}

/** The number that a module's constant stands for, wherever it is read. */
function ownConstant(node, checker) {
  if (!ts.isIdentifier(node) || !ts.isExpression(node) || node.parent.name === node) return;
  if (!/^[A-Z][A-Z_\d]+$/.test(node.text) || ts.isImportOrExportSpecifier(node.parent)) return;
  const type = checker.getTypeAtLocation(node);
  if (type.isNumberLiteral() && !ts.isTypeQueryNode(node.parent)) return `(${type.value})`;
}

/** A public field that its constructor always sets needs no declaration at run time. */
function redundantField(node) {
  if (!ts.isPropertyDeclaration(node) || node.initializer || !ts.isIdentifier(node.name)) return;
  const statements = node.parent.members.find(ts.isConstructorDeclaration)?.body?.statements ?? [];
  if (statements.some((statement) => statement.getText().startsWith(`this.${node.name.text} = `))) return '';
}

function rewrite(file, checker) {
  let text = '';
  let copied = 0;
  walk(file, (node) => {
    const replacement = platformConstant(node, checker) ?? ownConstant(node, checker) ?? redundantField(node);
    if (replacement === undefined) return;
    text += file.text.slice(copied, node.getStart()) + replacement;
    copied = node.end;
  });
  return text + file.text.slice(copied);
}

/** A Rollup plugin that saves the bytes that an app's own minifier can't, since it has no types to go by. */
export function shrink() {
  let program;
  let mangling;
  return {
    name: 'shrink',
    buildStart() {
      program = createProgram([...Object.values(ENTRY_POINTS), ...filesInFolder(SCENES)]);
      const mangleCache = shortNames(program);
      mangling = { mangleCache, mangleProps: new RegExp(`^(${Object.keys(mangleCache).join('|')})$`) };
    },
    resolveId: (specifier) => (specifier.endsWith('backends/webgpu/adapter') ? ADAPTER_COPY : null),
    load(id) {
      if (!id.endsWith('.ts')) return null;
      return rewrite(program.getSourceFile(id === ADAPTER_COPY ? ADAPTER : id), program.getTypeChecker());
    },
    transform: async (code, id) => (id.endsWith('.ts') ? (await transform(code, mangling)).code : null),
  };
}
