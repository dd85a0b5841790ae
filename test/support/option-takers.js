/** Finds, from the types, every place where the public API takes a plain object. */
import { join } from 'node:path';
import ts from 'typescript';
import { ENTRY_POINTS, ROOT } from '../../scripts/build/entry-points.js';

const SOURCE = join(ROOT, 'src');
const HIDDEN = ts.ModifierFlags.NonPublicAccessibilityModifier;

const isOurs = (node) => join(node.getSourceFile().fileName).startsWith(SOURCE);
const isPublic = (node) =>
  !(ts.getCombinedModifierFlags(node) & HIDDEN) &&
  !(node.name && (ts.isPrivateIdentifier(node.name) || ts.isComputedPropertyName(node.name))) &&
  !ts.getJSDocTags(node).some(({ tagName }) => tagName.text === 'internal');

/**
 * Gives the exported `classes`, and the `places` by names such as `new Mesh(options)`, `Ui.rect(options.border)` and
 * `Material.uvTransforms=`. An inherited member is named after the class that declares it.
 */
export function findOptionTakers(specifiers) {
  const { config } = ts.readConfigFile(join(ROOT, 'tsconfig.json'), ts.sys.readFile);
  const files = specifiers.map((specifier) => ENTRY_POINTS[specifier]);
  const program = ts.createProgram(files, ts.convertCompilerOptionsFromJson(config.compilerOptions, ROOT).options);
  const checker = program.getTypeChecker();
  const places = new Set();
  const classes = [];

  /** A plain object has properties that the library declares, and no class does. None has a symbol for a key. */
  function isPlain(type) {
    const declarations = type.getProperties().flatMap((property) => property.declarations ?? []);
    const isField = (node) => isOurs(node) && ts.isPropertySignature(node) && !ts.isComputedPropertyName(node.name);
    return declarations.length > 0 && declarations.every(isField);
  }

  function visitValue(given, path, name) {
    const whole = checker.getNonNullableType(checker.getBaseConstraintOfType(given) ?? given);
    for (const type of whole.isUnion() ? whole.types : [whole]) {
      if (checker.isArrayType(type)) {
        visitValue(checker.getTypeArguments(type)[0], `${path}[]`, name);
      } else if (isPlain(type)) {
        places.add(name(path));
        for (const each of type.getProperties().filter(({ declarations }) => declarations?.every(isPublic))) {
          visitValue(checker.getTypeOfSymbol(each), `${path}.${each.name}`, name);
        }
      } else if (type.getStringIndexType()) {
        visitValue(type.getStringIndexType(), `${path}[]`, name);
      }
    }
  }

  function visitSignatures(signatures, callee) {
    for (const signature of signatures.filter(({ declaration }) => declaration && isPublic(declaration))) {
      for (const parameter of signature.parameters) {
        const name = parameter.name.startsWith('__') ? 'options' : parameter.name;
        visitValue(checker.getTypeOfSymbol(parameter), name, (path) => `${callee}(${path})`);
      }
      visitSignatures(signature.getReturnType().getConstructSignatures(), `new (${callee}())`);
    }
  }

  function visitMembers(type) {
    for (const member of type.getProperties()) {
      for (const node of member.declarations?.filter((each) => isOurs(each) && isPublic(each)) ?? []) {
        const name = `${node.parent.name?.text}.${member.name}`;
        if (ts.isMethodDeclaration(node)) visitSignatures(checker.getTypeOfSymbol(member).getCallSignatures(), name);
        if (ts.isSetAccessor(node)) visitValue(checker.getTypeAtLocation(node.parameters[0]), name, (at) => `${at}=`);
      }
    }
  }

  for (const file of files) {
    for (const exported of checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)))) {
      const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
      const type = checker.getTypeOfSymbol(symbol);
      visitSignatures(type.getCallSignatures(), exported.name);
      if (!(symbol.flags & ts.SymbolFlags.Class)) continue;
      classes.push(exported.name);
      const isAbstract = ts.getCombinedModifierFlags(symbol.valueDeclaration) & ts.ModifierFlags.Abstract;
      if (!isAbstract) visitSignatures(type.getConstructSignatures(), `new ${exported.name}`);
      visitMembers(type);
      visitMembers(checker.getDeclaredTypeOfSymbol(symbol));
    }
  }
  return { classes, places: [...places] };
}
