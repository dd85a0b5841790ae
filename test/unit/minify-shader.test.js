import { minifyShader } from '../../scripts/build/minify-shader.js';

test.each([
  ['drops comments and spaces', 'fn f() { // why\n  return /* what */ a * b;\n}', 'fn f(){return a*b;}'],
  ['keeps operators apart', 'x = a - -b + +c / *p;', 'x=a- -b+ +c/ *p;'],
  ['keeps a template apart from an assignment', 'var a: array<f32, 2> = b;', 'var a:array<f32,2> =b;'],
  ['drops needless zeros', 'f(1.0, 0.5, 0.0, 10.05, 1.0e3, 1.0f, v0.x)', 'f(1.,.5,0.,10.05,1.0e3,1.0f,v0.x)'],
  [
    'shortens WGSL locals, but no global or member',
    'struct S { size: f32 } fn f(size: f32) -> f32 { let half = size * e.size; return half; }',
    'struct S{size:f32}fn f(t:f32)->f32{let n=t*e.size;return n;}',
  ],
  [
    'shortens GLSL locals',
    'vec3 total; float f(float size, out int count) { float half = size; return total; }',
    'vec3 total;float f(float e,out int t){float n=e;return total;}',
  ],
  ['gives a directive its own line', 'a;\n  #define F (x) // why\nb;', 'a;\n#define F (x)\nb;'],
])('the minifier %s', (_, source, minified) => {
  expect(minifyShader(source)).toBe(minified);
});
