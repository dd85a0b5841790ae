import { Linter } from 'eslint';
import { ROOT } from '../../scripts/build/entry-points.js';
import { FLOOR } from '../../scripts/build/floor.js';
import config from '../../scripts/floor/dist.config.js';

const linter = new Linter({ cwd: ROOT });

/** The rules that some code would break as a file of the package. */
function rulesBroken(code, file = 'dist/vendor/library.js') {
  const errors = linter.verify(code, config, file).filter(({ severity }) => severity === 2);
  expect(errors.filter(({ fatal }) => fatal)).toEqual([]);
  return errors.map(({ ruleId }) => ruleId);
}

test('the floor is Safari 15, Chrome 92 and Firefox 91', () => {
  expect(FLOOR).toEqual({ safari: 15, safari_ios: 15, chrome: 92, firefox: 91 });
});

test.each([
  ['AbortSignal.any([a, b])', 'floor/platform'],
  ['URL.canParse(text)', 'floor/platform'],
  ['list.with(0, 1)', 'es-x/no-array-prototype-with'],
  ['list.toReversed()', 'es-x/no-array-prototype-toreversed'],
  ['options.stop?.throwIfAborted()', 'floor/platform'],
  ['options.signal.reason', 'floor/platform'],
  ['const { reason } = abortSignal', 'floor/platform'],
  ['list.findLastIndex(test)', 'es-x/no-array-prototype-findlast-findlastindex'],
  ['structuredClone(value)', 'compat/compat'],
  ['globalThis.structuredClone(value)', 'floor/platform'],
  ['new Intl.Segmenter()', 'compat/compat'],
  ["context.measureText('x').fontBoundingBoxAscent", 'floor/platform'],
  ["const { fontBoundingBoxAscent: ascent } = context.measureText('x')", 'floor/platform'],
  ["canvas.style.containIntrinsicSize = '1px 1px'", 'floor/platform'],
  ["Object.assign(canvas.style, { containIntrinsicSize: '1px 1px' })", 'floor/platform'],
  ["style.setProperty('contain-intrinsic-size', size)", 'floor/platform'],
  ['const css = `display: block; contain-intrinsic-size: ${size}`', 'floor/platform'],
  ['new OffscreenCanvas(1, 1)', 'compat/compat'],
  ['if (wanted) new OffscreenCanvas(1, 1)', 'compat/compat'],
  ['canvas instanceof OffscreenCanvas', 'floor/platform'],
  ['canvas.transferControlToOffscreen()', 'floor/platform'],
  ['reportError(error)', 'floor/platform'],
  ['list.at(-1)', 'es-x/no-array-prototype-at'],
  ['Object.hasOwn(a, b)', 'es-x/no-object-hasown'],
  ["new Error('', { cause })", 'es-x/no-error-cause'],
  ['/(?<=a)b/', 'es-x/no-regexp-lookbehind-assertions'],
  ["new RegExp('(?<!a)b')", 'es-x/no-regexp-lookbehind-assertions'],
  ['class A { static {} }', 'es-x/no-class-static-block'],
  ['await ready', 'es-x/no-top-level-await'],
  ['class A { size = scale * (width + 1) }', 'floor/fields'],
  ['list.at(-1) // eslint-disable-line', 'es-x/no-array-prototype-at'],
])('the check of dist/ refuses %s', (code, rule) => {
  expect(rulesBroken(code)).toContain(rule);
});

test.each([
  'class A { #size = max(1, 2); static count = 0; half = () => (this.#size + 1) / 2; #grow() { this.#size ??= 1; } }',
  "typeof OffscreenCanvas === 'undefined'",
  'class OffscreenCanvas {} new OffscreenCanvas()',
  'event.reason; signal.aborted',
  "list.map(String).join('').replaceAll('a', 'b')",
  "canvas.style.cssText = 'aspect-ratio: auto'",
  'new ResizeObserver(() => new WeakRef(canvas))',
])('the check of dist/ accepts %s', (code) => {
  expect(rulesBroken(code)).toEqual([]);
});

test('an allowance covers one feature in one module', () => {
  expect(rulesBroken('Symbol.dispose', 'dist/vendor/decoders/basis.js')).toEqual([]);
  expect(rulesBroken('Symbol.dispose', 'dist/vendor/decoders/draco.js')).toContain('floor/platform');
  expect(rulesBroken('structuredClone(a)', 'dist/vendor/decoders/basis.js')).toContain('floor/platform');
});
