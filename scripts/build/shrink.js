import { transform } from 'esbuild';
import { ENTRY_POINTS } from './entry-points.js';
import { glConstants } from './gl-constants.js';
import { shortNames } from './internal-names.js';
import { createProgram } from './typescript-program.js';

const DRIVER_FILE = /backends[\\/]webgl2/;
const GL_CONSTANT = /(?<![\w.#])(?:gl|GL|WebGL2RenderingContext)\.([A-Z][A-Z\d_]+)\b/g;

/** A Rollup plugin that saves the bytes that an app's own minifier can't. */
export function shrink() {
  let constants;
  let mangling;
  return {
    name: 'shrink',
    buildStart() {
      const program = createProgram(Object.values(ENTRY_POINTS));
      const mangleCache = shortNames(program);
      constants = glConstants(program);
      mangling = { mangleCache, mangleProps: new RegExp(`^(${Object.keys(mangleCache).join('|')})$`) };
    },
    async transform(code, id) {
      if (!id.endsWith('.ts')) return;
      if (DRIVER_FILE.test(id)) code = code.replace(GL_CONSTANT, (text, name) => constants[name] ?? text);
      return (await transform(code, mangling)).code;
    },
  };
}
