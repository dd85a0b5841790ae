import { readFile } from 'node:fs/promises';
import { transform } from 'esbuild';
import { SYNTAX_TARGET } from './floor.js';

/** glTF Transform calls `Object.hasOwn`, which needs Chrome 93, Firefox 92 or Safari 15.4. */
export const CALLS_HAS_OWN = /[\\/]@gltf-transform[\\/]core[\\/]dist[\\/]index\.js$/;
const HAS_OWN = 'function hasOwnAtFloor(object, key) { return Object.prototype.hasOwnProperty.call(object, key); }';

/** gl-matrix makes a few functions inside closures. Unless they are marked as pure, every app downloads them all. */
const GL_MATRIX = /[\\/]gl-matrix[\\/]/;
const EXPORTED_CLOSURE = /^(export var \w+ = )(function \(\) \{$)/gm;

/**
 * The code of a bundled library's file, as the floor can run it.
 * @param {string} file
 */
export async function librarySource(file) {
  const text = await readFile(file, 'utf8');
  const code = GL_MATRIX.test(file) ? text.replace(EXPORTED_CLOSURE, '$1/* @__PURE__ */ $2') : text;
  const substitution = CALLS_HAS_OWN.test(file) && { define: { 'Object.hasOwn': 'hasOwnAtFloor' }, footer: HAS_OWN };
  return (await transform(code, { target: SYNTAX_TARGET, sourcefile: file, ...substitution })).code;
}
