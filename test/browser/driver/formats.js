/* global LINEAR, NEAREST, RED, rectangle */
import { atLevel, LOAD, near, SAMPLE } from './expected.js';

export function formats(on, lane) {
  test('float and integer data load with every bit, and half floats filter', async () => {
    const body = (rig, load, sample) => {
      const read = (format, data, color, slot, sampler) => {
        const texture = rig.write(rig.texture(data.length / 4, 1, { format }), {
          width: data.length / 4,
          height: 1,
          data,
        });
        return rig.bytes(rig.render(1, 1, [rig.sampling(color, { texture, sampler }, slot)]));
      };
      const less = (amount) => ({ wgsl: `${load.wgsl} - ${amount}`, glsl: `${load.glsl} - ${amount}` });
      const lowBits = {
        wgsl: 'vec4f(textureLoad(map, vec2(0), 0) - 4000000000u) / 255',
        glsl: 'vec4(texelFetch(map, ivec2(0), 0) - 4000000000u) / 255.0',
      };
      const [ONE, HALF] = [0x3c00, 0x3800];
      return Promise.all([
        read('rgba32float', Float32Array.of(4096.2, 4096.4, 4096.6, 4097), less('4096.0'), { sample: 'float' }),
        read(
          'rgba32uint',
          Uint32Array.of(1, 20, 100, 255).map((value) => value + 4e9),
          lowBits,
          { sample: 'uint' },
        ),
        read('rgba16float', Uint16Array.of(0, ONE, HALF, ONE, ONE, ONE, 0, ONE), sample, {}, LINEAR),
      ]);
    };
    const expected = [near([51, 102, 153, 255]), [1, 20, 100, 255], near([128, 255, 64, 255])];
    expect(await on(lane, body, LOAD, SAMPLE)).toEqual(expected);
  });

  test('a vertex shader loads from a data texture', async () => {
    const rows = await on(lane, (rig) => {
      const layout = [{ kind: 'texture', name: 'shift', dimension: '2d', sample: 'float' }];
      const texture = rig.texture(1, 1, { format: 'rgba32float' });
      rig.write(texture, { width: 1, height: 1, data: Float32Array.of(1, 0, 0, 1) });
      const position = {
        wgsl: 'vec4(p, 0) + textureLoad(shift, vec2(0), 0)',
        glsl: 'vec4(p, 0) + texelFetch(shift, ivec2(0), 0)',
      };
      const pipeline = rig.pipeline({ position, bindingLayouts: [layout] });
      return rig.letters(
        rig.render(2, 1, [rig.draw(pipeline, RED, rectangle(), { bindings: [rig.bindings(layout, { texture })] })]),
      );
    });
    expect(rows).toEqual(['.R']);
  });

  test('every compressed format that the limits list decodes, down to levels smaller than a block', async () => {
    /** Blocks of one colour, (255, 187, 51, 255), by the Khronos Data Format Specification. */
    const blocks = {
      // Mode 6: seven bits for each channel of each end, least first, then a shared low bit for each end.
      bc7: [0xc0, 0xff, 0xbf, 0xdb, 0xcd, 0x64, 0xfe, 0xff, 0x01, 0, 0, 0, 0, 0, 0, 0],
      // Alpha 255 with a multiplier of 0, then individual mode: 0xF, 0xB and 0x3 repeated, and a modifier of 2.
      etc2: [0xff, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xbb, 0x33, 0, 0, 0, 0, 0],
      // A void-extent block, with sixteen bits for each channel.
      astc: [0xfc, 0xfd, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xbb, 0xbb, 0x33, 0x33, 0xff, 0xff],
    };
    const body = async (rig, byFamily, levels) => {
      const colors = {};
      for (const format of rig.backend.limits.compressedFormats) {
        const block = byFamily[format.split('-')[0]];
        const texture = rig.texture(8, 4, { format, mips: 4 });
        [
          [8, 4],
          [4, 2],
          [2, 1],
          [1, 1],
        ].forEach(([width, height], mip) =>
          rig.write(texture, { width, height, data: Uint8Array.from(mip ? block : [...block, ...block]) }, { mip }),
        );
        const read = (color) => rig.bytes(rig.render(1, 1, [rig.sampling(color, { texture, sampler: NEAREST })]));
        colors[format] = await Promise.all(levels.map(read));
      }
      return colors;
    };
    const colors = Object.entries(await on(lane, body, blocks, [atLevel(0), atLevel(3)]));
    expect(colors.length > 0).toBe(lane !== 'webgl2-minimum');
    for (const [format, levels] of colors) {
      const [green, blue] = format.startsWith('etc2') ? [189, 53] : [187, 51];
      const decode = (byte) => (format.endsWith('srgb') ? 255 * ((byte / 255 + 0.055) / 1.055) ** 2.4 : byte);
      const color = near([255, decode(green), decode(blue), 255]);
      expect({ format, levels }).toEqual({ format, levels: [color, color] });
    }
  });
}
