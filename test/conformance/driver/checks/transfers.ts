import { fields, rule } from '../check';
import { expectEqual } from '../expect';
import { pixels } from '../pictures';
import { NEAREST } from '../rig';
import { LAYER_BY_COLUMN, sampleAt } from '../shaders';

export const transfers = [
  fields('Pixels', ['width', 'height', 'data'], async (rig) => {
    // The source's size gives the steps from row to row and from layer to layer.
    const texture = rig.target(1, 2, { dimension: '2d-array', layers: 2 });
    rig.write(texture, pixels(['R.', 'G.', '..'], ['B.', 'W.', '..']), { width: 1, height: 2, layers: 2 });
    const draw = rig.sampling(LAYER_BY_COLUMN, { texture, sampler: NEAREST }, { dimension: '2d-array' });
    await rig.expectDrawn([draw], ['RB', 'GW']);
  }),

  fields('TextureRegion', ['x', 'y', 'width', 'height'], async (rig) => {
    const source = pixels(['RGW', 'BRW', 'WWW']);
    const texture = rig.write(rig.render(5, 4, []), source, { x: 2, y: 1, width: 2, height: 2 });
    await rig.expectRows(texture, ['.....', '..RG.', '..BR.', '.....']);
  }),

  fields('TextureRegion', ['sourceX', 'sourceY'], async (rig) => {
    const region = { width: 2, height: 2, sourceX: 2, sourceY: 1 };
    await rig.expectRows(rig.write(rig.target(2, 2), pixels(['WWWW', 'WWRG', 'WWBR']), region), ['RG', 'BR']);
  }),

  fields('TextureRegion', ['mip', 'layer'], async (rig) => {
    const texture = rig.target(2, 2, { dimension: '2d-array', layers: 2, mips: 2 });
    rig.write(texture, pixels(['G']), { mip: 1, layer: 1 });
    expectEqual(await rig.letters(texture, { width: 1, height: 1, mip: 1, layer: 1 }), ['G'], 'the level written');
    await rig.expectRows(texture, ['__', '__'], 'level 0 of layer 0');
  }),

  fields('TextureRegion', ['layers', 'sourceLayer'], async (rig) => {
    const source = pixels(['WW', 'WW'], ['WW', 'WR'], ['WW', 'WG'], ['WW', 'WB']);
    const region = { width: 1, height: 1, layer: 1, layers: 2, sourceX: 1, sourceY: 1, sourceLayer: 1 };
    for (const dimension of ['2d-array', '3d'] as const) {
      const texture = rig.write(rig.texture(1, 1, { dimension, layers: 4 }), source, region);
      const color = dimension === '3d' ? sampleAt('uv.yyx') : LAYER_BY_COLUMN;
      await rig.expectDrawn([rig.sampling(color, { texture, sampler: NEAREST }, { dimension })], ['_RG_'], dimension);
    }
    await rig.expectRows(rig.picture(['RG']), ['RG'], 'the next write, to a 2D texture');
  }),

  fields('ReadRegion', ['x', 'y', 'width', 'height'], async (rig) => {
    const texture = rig.picture(['.....', '..RGB', '..BRW', '.....']);
    expectEqual(await rig.letters(texture, { x: 2, y: 1, width: 3, height: 2 }), ['RGB', 'BRW'], 'the rectangle');
  }),

  fields('ReadRegion', ['mip', 'layer'], async (rig) => {
    for (const dimension of ['2d-array', 'cube'] as const) {
      const texture = rig.target(2, 2, { dimension, layers: 6, mips: 2 });
      const region = { width: 1, height: 1, mip: 1, layer: 3 };
      expectEqual(await rig.letters(rig.write(texture, pixels(['B']), region), region), ['B'], dimension);
    }
  }),

  rule('pixels-are-read-as-they-were-at-the-call', async (rig) => {
    // This width fills no whole number of the 256 bytes to which WebGPU pads a row.
    const rows = ['R'.padEnd(67, 'G'), 'B'.padStart(67, 'W')];
    const target = rig.picture(rows);
    const reading = rig.expectRows(target, rows);
    rig.submit(rig.pass(target, []));
    rig.release(target);
    await reading;
  }),

  rule('an-image-arrives-upright-with-straight-alpha', async (rig) => {
    const bytes = [255, 0, 0, 255, 60, 120, 180, 255, 0, 0, 255, 255, 200, 100, 50, 128];
    const canvas = Object.assign(document.createElement('canvas'), { width: 2, height: 2 });
    canvas.getContext('2d')!.putImageData(new ImageData(Uint8ClampedArray.from(bytes), 2), 0, 0);
    for (const format of ['rgba8unorm', 'rgba8unorm-srgb'] as const) {
      // The canvas has premultiplied the last texel, which costs it a little precision.
      await rig.expectBytes(rig.write(rig.target(2, 2, { format }), canvas), bytes, format, 2);
    }
    const part = rig.write(rig.target(2, 2), canvas, { width: 1, height: 1, x: 1, sourceY: 1 });
    await rig.expectRows(part, ['_B', '__'], 'a part of the image');
  }),
];
