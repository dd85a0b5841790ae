import { join } from 'node:path';
import ts from 'typescript';
import { ROOT } from '../../../scripts/build/entry-points.js';

const FOLDER = join(ROOT, 'src/backend');

/** Every field of the plain data that a backend is given, as `Type.field`, read from the interface's types. */
export function interfaceFields() {
  const entry = join(FOLDER, 'backend.ts');
  const program = ts.createProgram([entry], { strict: true, types: [], lib: ['lib.es2021.d.ts', 'lib.dom.d.ts'] });
  const checker = program.getTypeChecker();
  const fields = new Set();

  function visit(type) {
    if (type.isUnion()) return type.types.forEach(visit);
    if (checker.isArrayType(type)) return checker.getTypeArguments(type).forEach(visit);
    const symbol = type.getSymbol();
    const isOurs = symbol?.declarations[0].getSourceFile().fileName.startsWith(FOLDER);
    // A handle is the backend's own object, and not data that it is given.
    if (!isOurs || symbol.name.endsWith('Handle')) return;
    for (const property of type.getProperties()) {
      fields.add(`${symbol.name}.${property.name}`);
      visit(checker.getTypeOfSymbol(property));
    }
  }

  const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry)));
  const members = exported
    .filter(({ name }) => name === 'Backend' || name === 'BackendFactory')
    .flatMap((symbol) => checker.getDeclaredTypeOfSymbol(symbol).getProperties());
  for (const signature of members.flatMap((member) => checker.getTypeOfSymbol(member).getCallSignatures())) {
    for (const parameter of signature.parameters) visit(checker.getTypeOfSymbol(parameter));
  }
  return [...fields].sort();
}
