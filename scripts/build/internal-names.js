/**
 * Finds the property names that the build may shorten. No app's minifier can, since it can't tell which are private.
 *
 * A name is shortened everywhere or nowhere. It must be a member of one of the library's classes or interfaces, and
 * be out of the reach of anything that goes by its spelling: an app, the platform, a dependency, a string or a shader.
 */
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import ts from 'typescript';
import { ROOT } from './entry-points.js';
import { walk } from './typescript-program.js';

/** glTF and the Rollup plugin describe other programs' objects, and modules.d.ts the decoders'. */
const OWN_FILE = /^(backends|test|src(?![\\/](gltf|rollup)))[\\/]/;
/** Names used here get the shortest spellings. */
const IN_EVERY_APP = /^(backends|src[\\/](frame|gpu|renderer|scene|shading))[\\/]/;
/** The language calls these by itself. */
const PROTOCOLS = ['then', 'toString', 'toJSON', 'valueOf', 'next', 'done', 'value', 'return', 'throw', 'length'];
const LETTERS = 'etnrisoaulcdfhpmgvbywxkzjqETNRISOAULCDFHPMGVBYWXKZJQ';

const isOwn = (node) => OWN_FILE.test(relative(ROOT, node.getSourceFile().fileName));
const isOwnSymbol = (symbol) => symbol?.declarations?.length > 0 && symbol.declarations.every(isOwn);
const isMember = (node) => ts.isClassElement(node) || ts.isTypeElement(node);
const isExport = (node) => ts.isExportSpecifier(node) || ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Export;
const isLiteralKey = (symbol) => symbol.declarations?.some((node) => ts.isObjectLiteralExpression(node.parent));
const alternatives = (type) => (type?.isUnion() ? type.types : type ? [type] : []);
const wordsIn = (text) => text.match(/[A-Za-z_$][\w$]*/g) ?? [];

function readFolder(folder, pattern) {
  const files = readdirSync(join(ROOT, folder), { recursive: true }).filter((file) => pattern.test(file));
  return files.map((file) => readFileSync(join(ROOT, folder, file), 'utf8'));
}

function* spellings(prefix, taken) {
  for (const first of ['', ...LETTERS]) {
    for (const last of LETTERS) if (!taken.has(prefix + first + last)) yield prefix + first + last;
  }
}

/** Sorts the names of a program into those that must be kept and those that need not be. */
class Survey {
  kept = new Set(PROTOCOLS);
  /** The members of the library's types. */
  declared = new Set();
  /** Those that it also gives a value. The rest describe foreign objects, such as WebGL's extensions. */
  defined = new Set();
  /** Keys of literals of no stated type, which may end up anywhere. */
  untyped = new Set();
  /** What the platform, dependencies and shaders spell. */
  foreign = new Set();
  /** The names of published types, and the members that those hide. */
  publishedTypes = new Set();
  hidden = new Set();
  uses = new Map();

  constructor(checker) {
    this.checker = checker;
  }

  visitPublished(node) {
    if (isMember(node) && node.name) this.kept.add(node.name.text);
    if (ts.isStringLiteralLike(node)) this.kept.add(node.text);
    if (node.members && node.name) this.publishedTypes.add(node.name.text.replace(/\$\d+$/, ''));
  }

  visitForeign(node) {
    if (isMember(node) && node.name) this.foreign.add(node.name.text);
  }

  visitSource(node) {
    if ((ts.isStringLiteralLike(node) || ts.isTemplateLiteralToken(node)) && !ts.isLiteralTypeNode(node.parent)) {
      this.kept.add(node.text);
      if (!ts.isImportDeclaration(node.parent)) for (const word of wordsIn(node.text)) this.foreign.add(word);
    }
    if (ts.isCallOrNewExpression(node)) for (const argument of node.arguments ?? []) this.#handOver(argument);
    if (ts.isExpressionWithTypeArguments(node)) this.#keepShared(this.#typeOf(node.parent.parent), this.#typeOf(node));
    const key = node.propertyName ?? node.name;
    if (key && ts.isIdentifier(key)) this.#visitName(node, key.text);
  }

  #visitName(node, name) {
    if (isMember(node)) {
      (isOwn(node) ? this.declared : this.kept).add(name);
      if (ts.isClassElement(node)) this.defined.add(name);
      if (this.publishedTypes.has(node.parent.name?.text)) this.hidden.add(name);
    } else if (ts.isPropertyAccessExpression(node)) {
      const weight = IN_EVERY_APP.test(relative(ROOT, node.getSourceFile().fileName)) ? 100 : 1;
      this.uses.set(name, (this.uses.get(name) ?? 0) + weight);
      if (!isOwnSymbol(this.checker.getSymbolAtLocation(node.name))) this.kept.add(name);
    } else if (ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent)) {
      this.#keepUnlessOwn(this.#typeOf(node.parent), name);
    } else if (ts.isObjectLiteralExpression(node.parent)) {
      this.defined.add(name);
      const expected = this.checker.getContextualType(node.parent);
      if (expected) this.#keepUnlessOwn(expected, name);
      if (!expected || this.#propertiesCalled(expected, name).some(isLiteralKey)) this.untyped.add(name);
    } else if (isExport(node)) {
      this.kept.add(node.name.text);
    }
  }

  #typeOf(node) {
    return this.checker.getTypeAtLocation(node);
  }

  #propertiesCalled(type, name) {
    return alternatives(type).flatMap((one) => this.checker.getApparentType(one).getProperty(name) ?? []);
  }

  #keepUnlessOwn(type, name) {
    const properties = this.#propertiesCalled(type, name);
    if (!properties.length || !properties.every(isOwnSymbol)) this.kept.add(name);
  }

  /** One of the library's objects may be passed where a foreign type of the same shape is wanted. */
  #handOver(argument) {
    for (const expected of alternatives(this.checker.getContextualType(argument))) {
      for (const given of alternatives(this.#typeOf(argument))) this.#keepShared(given, expected);
    }
  }

  #keepShared(given, expected) {
    if (given === expected) return;
    const byAnyKey = expected.getStringIndexType();
    for (const { name } of given.getProperties().filter(isOwnSymbol)) {
      const wanted = expected.getProperty(name);
      if (wanted ? !isOwnSymbol(wanted) : byAnyKey) this.kept.add(name);
    }
  }
}

/**
 * Needs the published types in dist/.
 * @param {ts.Program} program
 * @returns {Record<string, string>} Short names by name, the shortest for the commonest.
 */
export function shortNames(program) {
  const survey = new Survey(program.getTypeChecker());
  for (const text of readFolder('dist', /\.d\.ts$/)) {
    walk(ts.createSourceFile('published.d.ts', text, ts.ScriptTarget.Latest), (node) => survey.visitPublished(node));
  }
  for (const file of program.getSourceFiles()) {
    walk(file, (node) => (file.isDeclarationFile ? survey.visitForeign(node) : survey.visitSource(node)));
  }
  const { declared, defined, kept, untyped, foreign, hidden, uses } = survey;
  for (const word of readFolder('shaders-wgsl', /\.wgsl$/).flatMap(wordsIn)) foreign.add(word);
  const isSafe = (name) => defined.has(name) && !kept.has(name) && !(untyped.has(name) && foreign.has(name));
  const names = [...declared].filter(isSafe).sort((a, b) => (uses.get(b) ?? 0) - (uses.get(a) ?? 0));
  const taken = new Set([...kept, ...declared, ...defined, ...uses.keys()]);
  // The `$` keeps a published class's members apart from the fields of an app's subclass.
  const [bare, marked] = [spellings('', taken), spellings('$', taken)];
  return Object.fromEntries(names.map((name) => [name, (hidden.has(name) ? marked : bare).next().value]));
}
