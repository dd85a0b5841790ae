import { RenderTarget, StandardMaterial, Texture, UnlitMaterial } from 'diptych';
import { fault, near } from '../support/core.js';

const pixel = { width: 1, height: 1, data: [1, 2, 3, 4] };

test.each([
  ['#808080', [0.21586, 0.21586, 0.21586, 1]],
  ['#FF000080', [1, 0, 0, 128 / 255]],
  ['#0f0', [0, 1, 0, 1]],
  ['#00f3', [0, 0, 1, 0.2]],
  [[0.5, 2, 0], [0.5, 2, 0, 1]],
  [new Float32Array([0.5, 0, 0, 0.25]), [0.5, 0, 0, 0.25]],
])('the colour %s is sRGB if a string and linear if an array', (color, linear) => {
  expect(new UnlitMaterial({ color }).color).toEqual(near(linear));
});

test.each([
  [{}, 'opaque', false],
  [{ opacity: 0.5 }, 'blend', true],
  [{ color: '#ffffff80' }, 'blend', true],
  [{ opacity: 0.5, alphaMode: 'opaque' }, 'opaque', false],
  [{ opacity: 0.5, alphaMode: 'mask' }, 'mask', false],
  [{ alphaMode: 'add' }, 'add', true],
])('%j is %s, whether given at first or set later', (options, alphaMode, isTransparent) => {
  for (const material of [new StandardMaterial(options), Object.assign(new UnlitMaterial(), options)]) {
    const expected = [alphaMode, isTransparent, !isTransparent];
    expect([material.alphaMode, material.isTransparent, material.depthWrite]).toEqual(expected);
  }
});

test('a material that fades back in is opaque again', () => {
  const material = new UnlitMaterial({ opacity: 0 });
  material.opacity = 1;
  expect(material.isTransparent).toBe(false);
});

test.each([
  ['color', 'red'],
  ['color', '#12345'],
  ['color', 0xff0000],
  ['color', [1, NaN, 0]],
  ['opacity', 1.5],
  ['alphaMode', 'BLEND'],
  ['metallic', -1],
  ['roughness', '0.5'],
  ['texture', 'brick.png'],
])('%s = %j throws at once, names the material and changes nothing', (setting, value) => {
  const error = fault('invalid-value', '"Paint"', setting);
  expect(() => new StandardMaterial({ name: 'Paint', [setting]: value })).toThrow(error);
  const material = new StandardMaterial({ name: 'Paint' });
  const before = material[setting];
  expect(() => (material[setting] = value)).toThrow(error);
  expect(material[setting]).toBe(before);
});

test('disposing a material spares its texture', () => {
  const texture = new Texture(pixel);
  new UnlitMaterial({ texture }).dispose();
  expect(texture.disposed).toBe(false);
});

test('a texture is sRGB with mipmaps by default, and a nearest one has none', () => {
  expect(new Texture(pixel)).toMatchObject({ colorSpace: 'srgb', mipmaps: true });
  expect(new Texture({ ...pixel, filter: 'nearest' }).mipmaps).toBe(false);
});

test.each([
  [{ width: 2 }, 'invalid-texture', '4 bytes'],
  [{ data: new Float32Array(4) }, 'invalid-texture', 'not bytes'],
  [{ data: undefined }, 'invalid-texture', 'no image'],
  [{ data: undefined, source: { [Symbol.toStringTag]: 'ImageBitmap', width: 0 } }, 'invalid-texture', 'not loaded'],
  [{ width: 0 }, 'invalid-value', 'width'],
  [{ height: 1e6 }, 'invalid-value', 'height'],
  [{ wrap: 'loop' }, 'invalid-value', 'wrap'],
  [{ colorSpace: 'p3' }, 'invalid-value', 'colorSpace'],
])('a texture refuses %j', (bad, code, cause) => {
  expect(() => new Texture({ name: 'Brick', ...pixel, ...bad })).toThrow(fault(code, '"Brick"', cause));
});

test('a bad update leaves a texture as it was, and a render target refuses an empty size', () => {
  const texture = new Texture({ name: 'Brick', ...pixel });
  expect(() => texture.update({ width: 2, data: [0, 0, 0] })).toThrow(fault('invalid-texture', '"Brick"'));
  expect(texture.width).toBe(1);
  expect(() => new RenderTarget({ width: 0, height: 8 })).toThrow(fault('invalid-value', 'width'));
});

test('an option that a material lacks is refused by name', () => {
  expect(() => new StandardMaterial({ metalness: 1 })).toThrow(/StandardMaterial.*metalness/);
});

test('a colour given as one number is refused, with the forms that work', () => {
  expect(() => new UnlitMaterial({ color: 0xff0000 })).toThrow(/16711680.*a hex colour such as/);
});
