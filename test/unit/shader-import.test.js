import { textModule } from '../../scripts/build/shader-import.js';

const exportOf = (module) => new Function(module.replace('export default', 'return'))();

test.each([
  ['loses its comments and indentation', '// Why.\nfn f() { // How.\n\n  return a;\n}', 'fn f() {\nreturn a;\n}\n'],
  ['keeps apart the words that a comment parted', 'let/* the\nname */a = 1.0;', 'let a = 1.0;\n'],
  ['keeps a directive on its own line', 'a;\r\n  #define F (x) // Why.\r\nb;', 'a;\n#define F (x)\nb;\n'],
  ['keeps what a template literal would interpret', '#define F \\\n`${x}`', '#define F \\\n`${x}`\n'],
])("a shader's text %s", (_, shader, shipped) => {
  expect(exportOf(textModule(shader))).toBe(shipped);
});
