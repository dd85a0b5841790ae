import ts from 'typescript';

/**
 * The numbers that `gl.TEXTURE_2D` and its like stand for. The specification fixes them, and TypeScript lists them.
 * @param {ts.Program} program
 */
export function glConstants(program) {
  const checker = program.getTypeChecker();
  const context = checker.resolveName('WebGL2RenderingContext', undefined, ts.SymbolFlags.Interface, false);
  const properties = checker.getDeclaredTypeOfSymbol(context).getProperties();
  return Object.fromEntries(properties.flatMap((property) => {
    const type = checker.getTypeOfSymbol(property);
    return type.isNumberLiteral() ? [[property.name, type.value]] : [];
  }));
}
