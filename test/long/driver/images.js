import { PNG } from 'pngjs';
import { near } from './expected.js';

export function images(on, lane) {
  /** One opaque colour, a half-covered one, a dark one that could pass for premultiplied, and a very faint one. */
  const TEXELS = [60, 120, 180, 255, 200, 100, 50, 128, 80, 40, 20, 128, 200, 100, 50, 2];

  const png = (data, width, gamma) => {
    const image = Object.assign(new PNG({ width, height: data.length / 4 / width }), { gamma });
    image.data.set(data);
    return `data:image/png;base64,${PNG.sync.write(image).toString('base64')}`;
  };

  const upload = async (rig, url, kind, region) => {
    const element = Object.assign(new Image(), { src: url });
    await element.decode();
    const { width, height } = element;
    const canvas = Object.assign(document.createElement('canvas'), { width, height });
    canvas.getContext('2d').drawImage(element, 0, 0);
    const options = { premultiplyAlpha: kind, colorSpaceConversion: 'none' };
    const source = { element, canvas }[kind] ?? (await createImageBitmap(await (await fetch(url)).blob(), options));
    const write = (format) => rig.bytes(rig.write(rig.target(2, 2, { format }), source, region));
    return Promise.all(['rgba8unorm', 'rgba8unorm-srgb'].map(write));
  };

  test.each(['element', 'none'])('a straight image (%s) keeps every byte, top row first', async (kind) => {
    expect(await on(lane, upload, png(TEXELS, 2), kind)).toEqual([TEXELS, TEXELS]);
  });

  test('a canvas arrives with straight alpha', async () => {
    for (const bytes of await on(lane, upload, png(TEXELS, 2), 'canvas')) {
      expect(bytes.slice(0, 12)).toEqual(near(TEXELS.slice(0, 12), 2));
    }
  });

  test('a straight bitmap whose colours are all below their alpha keeps every byte', async () => {
    const dark = [...TEXELS.slice(8, 12), 1, 1, 0, 2, 0, 0, 0, 0, 9, 9, 9, 255];
    expect(await on(lane, upload, png(dark, 2), 'none')).toEqual([dark, dark]);
  });

  test('a bitmap decoded without its colour profile is not converted', async () => {
    expect(await on(lane, upload, png(TEXELS, 2, 1), 'none')).toEqual([TEXELS, TEXELS]);
  });

  test.each(['none', 'canvas'])('a write takes a rectangle of an image (%s)', async (kind) => {
    const region = { width: 1, height: 1, x: 0, y: 1, sourceX: 1, sourceY: 0 };
    const [bytes] = await on(lane, upload, png(TEXELS, 2), kind, region);
    expect(bytes).toEqual(near([...Array(8).fill(0), ...TEXELS.slice(4, 8), 0, 0, 0, 0], 2));
  });

  test('a tile is taken from an image that is wider than any texture', async () => {
    const rows = await on(lane, async (rig) => {
      const sourceX = rig.backend.limits.maxTextureSize;
      const canvas = new OffscreenCanvas(sourceX + 2, 1);
      Object.assign(canvas.getContext('2d'), { fillStyle: '#0f0' }).fillRect(sourceX, 0, 2, 1);
      const tile = (source) => rig.letters(rig.write(rig.target(2, 1), source, { width: 2, sourceX }));
      return Promise.all([canvas, await createImageBitmap(canvas)].map(tile));
    });
    expect(rows).toEqual([['GG'], ['GG']]);
  });
}
