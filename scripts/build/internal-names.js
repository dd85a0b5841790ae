/**
 * Finds the property names that the build may shorten. No app's minifier can, since it can't tell which are private.
 *
 * A name is shortened everywhere or nowhere. It must be a member of one of the library's classes or interfaces, and
 * turn up nowhere that could reach it by its spelling: the published types, a platform's or a dependency's types,
 * a string, a shader, or an export.
 */
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import ts from 'typescript';
import { ROOT } from './entry-points.js';

/** glTF and the Rollup plugin describe other programs' objects, and modules.d.ts the decoders'. */
const OWN_FILE = /^(backends|src(?![\\/](gltf|rollup)))[\\/]/;
/** The WebGL2 driver describes the extensions that TypeScript lacks. */
const EXTENSION_NAME = /EXT|KHR/;
const NAME_CHARACTERS = 'etnrisoaulcdfhpmgvbywxkzjqETNRISOAULCDFHPMGVBYWXKZJQ0123456789';

const wordsIn = (text) => text.match(/[A-Za-z_$][\w$]*/g) ?? [];

function readFolder(folder, pattern) {
  const files = readdirSync(join(ROOT, folder), { recursive: true }).filter((file) => pattern.test(file));
  return files.map((file) => readFileSync(join(ROOT, folder, file), 'utf8').replace(/\/\/.*|\/\*[^]*?\*\//g, ''));
}

function walk(node, visit) {
  visit(node);
  ts.forEachChild(node, (child) => walk(child, visit));
}

const isMember = (node) => ts.isClassElement(node) || ts.isTypeElement(node);
const isExport = (node) => ts.isExportSpecifier(node) || ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Export;

/** The words by which a string may reach a property: all of a key, a path or shader code, and none of a sentence. */
function spelledWords(text) {
  return /\s/.test(text) && !/[;=]|\w\(/.test(text) ? [] : wordsIn(text);
}

/** The `$` keeps them apart from the fields of an app's subclass. */
function shortName(index) {
  const rest = Math.floor(index / NAME_CHARACTERS.length);
  return (rest ? shortName(rest - 1) : '$') + NAME_CHARACTERS[index % NAME_CHARACTERS.length];
}

/**
 * Needs the published types in dist/.
 * @param {ts.Program} program
 * @returns {Record<string, string>} Short names by name, the shortest for the commonest.
 */
export function shortNames(program) {
  const texts = ['dist', 'shaders-wgsl', 'shaders-glsl'].flatMap((folder) => readFolder(folder, /(\.d\.ts|sl)$/));
  const kept = new Set(texts.flatMap(wordsIn));
  const members = new Set();
  const uses = new Map();
  for (const file of program.getSourceFiles()) {
    const own = OWN_FILE.test(relative(ROOT, file.fileName));
    walk(file, (node) => {
      if (node.name && ts.isIdentifier(node.name)) {
        const name = node.name.text;
        if (isMember(node)) (own && !EXTENSION_NAME.test(name) ? members : kept).add(name);
        else if (file.isDeclarationFile ? !ts.isParameter(node) : isExport(node)) kept.add(name);
        else if (own && ts.isPropertyAccessExpression(node)) uses.set(name, (uses.get(name) ?? 0) + 1);
      } else if (ts.isStringLiteralLike(node) || ts.isTemplateLiteralToken(node)) {
        for (const word of spelledWords(node.text)) kept.add(word);
      }
    });
  }
  const names = [...members].filter((name) => !kept.has(name)).sort((a, b) => (uses.get(b) ?? 0) - (uses.get(a) ?? 0));
  return Object.fromEntries(names.map((name, index) => [name, shortName(index)]));
}
