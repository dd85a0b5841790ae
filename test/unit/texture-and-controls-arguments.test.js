import { OrbitControls, PerspectiveCamera, RenderTarget, Texture, loadTexture } from 'diptych';
import { fault } from '../support/core.js';

const texel = { width: 1, height: 1, data: [0, 0, 0, 255] };

test.each([
  ['a URL as the source', () => new Texture({ source: 'a.png' }), 'invalid-value', 'loadTexture'],
  ['a URL alone', () => new Texture('a.png'), 'invalid-value', 'loadTexture'],
  ['a Blob', () => new Texture({ source: new Blob([]) }), 'invalid-value', 'loadTexture'],
  ['a source that is no image', () => new Texture({ source: null }), 'invalid-value', 'source is null'],
  ['data and a source', () => new Texture({ ...texel, source: {} }), 'invalid-texture', 'both'],
  ['a byte of 256', () => new Texture({ ...texel, data: [0, 256, 0, 0] }), 'invalid-texture', 'is 256'],
  ['a fraction', () => new Texture({ ...texel, data: [0.5, 0, 0, 1] }), 'invalid-texture', 'is 0.5'],
  ['a buffer', () => new Texture({ ...texel, data: new ArrayBuffer(4) }), 'invalid-texture', 'Uint8Array'],
  ["three.js's name", () => new Texture({ ...texel, magFilter: 'nearest' }), 'invalid-value', '"filter"'],
  ['mipmaps of 0', () => new Texture({ ...texel, mipmaps: 0 }), 'invalid-value', 'true or false'],
  ['three wraps', () => new Texture({ ...texel, wrap: Array(3).fill('clamp') }), 'invalid-value', 'a pair'],
  ['mipmaps in setSampling', () => new Texture(texel).setSampling({ mipmaps: true }), 'invalid-value', '"mipmaps"'],
  ['a filter in update', () => new Texture(texel).update({ ...texel, filter: 'linear' }), 'invalid-value', '"filter"'],
  ['null in update', () => new Texture(texel).update(null), 'invalid-value', 'null'],
  ['data for a target', () => new RenderTarget(texel), 'invalid-value', '"data"'],
  ['float of 1', () => new RenderTarget({ width: 1, height: 1, float: 1 }), 'invalid-value', 'true or false'],
])('%s is refused', (_, make, code, text) => {
  expect(make).toThrow(fault(code, text));
});

test('loadTexture refuses an unknown option before it downloads, and SVG where there is no page', async () => {
  await expect(loadTexture('a.png', { mipmap: false })).rejects.toThrow(fault('invalid-value', '"mipmaps"'));
  await expect(loadTexture(new Blob(['<svg/>']))).rejects.toThrow(fault('invalid-texture', 'worker'));
});

test("what is fixed when a texture is made can't be assigned", () => {
  const target = new RenderTarget({ width: 1, height: 1 });
  for (const name of ['colorSpace', 'mipmaps', 'float', 'width']) expect(() => (target[name] = 1)).toThrow(TypeError);
});

describe('OrbitControls', () => {
  const element = { style: {}, addEventListener() {}, hasAttribute: () => true };
  const create = (options) => new OrbitControls(new PerspectiveCamera({ position: [0, 0, 5] }), element, options);

  test.each([
    [{ enableDamping: true }, '"damping"'],
    [{ enabled: 1 }, 'true or false'],
    [{ speeds: { rotate: 2 } }, '"rotate"'],
    [{ limits: { distanse: [1, 2] } }, '"distance"'],
    [{ limits: { distance: ['1', '2'] } }, 'limits.distance'],
    [{ limits: { polar: [10, 80] } }, 'radians'],
    [{ limits: { height: [1, 2] } }, 'perspective'],
  ])('%j is refused', (options, text) => {
    expect(() => create(options)).toThrow(fault('invalid-value', text));
  });

  test('an edit that would have no effect throws', () => {
    const controls = create({ limits: { distance: [1, 9] } });
    const edits = [
      () => (controls.target[0] = 1),
      () => (controls.limits.distance[0] = 2),
      () => (controls.speeds.pan = 0),
      () => (controls.camera = new PerspectiveCamera()),
    ];
    for (const edit of edits) expect(edit).toThrow(TypeError);
    expect(() => controls.frame({ min: [0, 0, 0], max: [1, 1, 1] }, 2)).toThrow(fault('invalid-value', 'margin'));
  });
});
