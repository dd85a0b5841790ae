import type { NumberArray, PlainFormat, TextureSlot } from 'diptych/backend';
import { fields, rule } from '../check';
import { expectEqual, expectNear } from '../expect';
import { column, HALF_AS_SRGB } from '../pictures';
import { LINEAR, NEAREST, type Rig } from '../rig';
import { LOAD, SAMPLE, sampleLevel, type Expression } from '../shaders';

const CHANNELS = ['r', 'rg', 'rgba'] as const;

/** For each type of channel: four values, how a slot takes them, and the number that scales them to 0.2 … 0.8. */
const CHANNEL_TYPES = {
  '8unorm': { values: Uint8Array.of(51, 102, 153, 204), sample: 'color', scale: 1 },
  // These are the half floats 1, 2, 3 and 4.
  '16float': { values: Uint16Array.of(0x3c00, 0x4000, 0x4200, 0x4400), sample: 'color', scale: 0.2 },
  '32float': { values: Float32Array.of(1, 2, 3, 4), sample: 'float', scale: 0.2 },
  '32uint': { values: Uint32Array.of(1, 2, 3, 4), sample: 'uint', scale: 0.2 },
} satisfies Record<string, { values: NumberArray; sample: TextureSlot['sample']; scale: number }>;

type ChannelType = keyof typeof CHANNEL_TYPES;

/** Blocks of one colour, (255, 187, 51, 255), by the Khronos Data Format Specification. */
const BLOCKS: Record<string, number[]> = {
  // Mode 6: seven bits for each channel of each end, least first, then a shared low bit for each end.
  bc7: [0xc0, 0xff, 0xbf, 0xdb, 0xcd, 0x64, 0xfe, 0xff, 0x01, 0, 0, 0, 0, 0, 0, 0],
  // Alpha 255 with a multiplier of 0, then individual mode: 0xF, 0xB and 0x3 repeated, and a modifier of 2.
  etc2: [0xff, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xbb, 0x33, 0, 0, 0, 0, 0],
  // A void-extent block, with sixteen bits for each channel.
  astc: [0xfc, 0xfd, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xbb, 0xbb, 0x33, 0x33, 0xff, 0xff],
};

const loadScaled = (scale: number): Expression => ({
  wgsl: `${LOAD.wgsl} * ${scale.toFixed(1)}`,
  glsl: `${LOAD.glsl} * ${scale.toFixed(1)}`,
});

/** The bytes that a texel of 0.2, 0.4, 0.6 and 0.8 shows as. The channels that a format lacks are 0, 0 and 1. */
function shownBytes(channels: string, scale: number): number[] {
  return [...[51, 102, 153, 204].slice(0, channels.length), ...[0, 0, 0, 255 * scale].slice(channels.length)];
}

function isDrawable({ backend: { limits } }: Rig, type: ChannelType): boolean {
  if (type === '16float') return limits.floatSamples > 0;
  return type !== '32float' || limits.float32Drawable;
}

export const formats = [
  fields('TextureDescriptor', ['format'], async (rig) => {
    for (const [type, { values, sample, scale }] of Object.entries(CHANNEL_TYPES)) {
      for (const channels of CHANNELS) {
        const format = `${channels}${type}` as PlainFormat;
        // The texel is the second of two rows, which for the narrow formats starts at an odd address.
        const data = new (values.constructor as typeof Uint8Array)(2 * channels.length);
        data.set(values.subarray(0, channels.length), channels.length);
        const texture = rig.write(rig.texture(1, 2, { format }), { width: 1, height: 2, data });
        const target = rig.render(1, 2, [rig.sampling(loadScaled(scale), { texture, sampler: NEAREST }, { sample })]);
        expectNear((await rig.bytes(target)).slice(4), shownBytes(channels, scale), format);
      }
    }
  }),

  rule('every-plain-format-is-drawn-to-where-the-limits-say-so', async (rig) => {
    for (const [type, { sample, scale }] of Object.entries(CHANNEL_TYPES)) {
      if (!isDrawable(rig, type as ChannelType)) continue;
      const value = [1, 2, 3, 4].map((step) => (type === '8unorm' ? step / 5 : step));
      const color = sample === 'uint' ? { wgsl: 'vec4u(tint + 0.5)', glsl: 'uvec4(tint + 0.5)' } : 'tint';
      for (const channels of CHANNELS) {
        const format = `${channels}${type}` as PlainFormat;
        const texture = rig.target(2, 1, { format });
        const draw = rig.draw(rig.pipeline({ colorFormats: [format], colors: [color] }), value, column(1, 2));
        rig.drawTo([{ target: texture, clear: value }], [draw]);
        const shown = rig.render(2, 1, [rig.sampling(loadScaled(scale), { texture, sampler: NEAREST }, { sample })]);
        const bytes = shownBytes(channels, scale);
        await rig.expectBytes(shown, [...bytes, ...bytes], `${format}, cleared and drawn`);
      }
    }
  }),

  rule('floats-and-integers-are-read-back-with-every-bit', async (rig) => {
    const cases: [ChannelType, written: NumberArray, read: NumberArray][] = [
      ['32uint', Uint32Array.of(0, 1, 4e9 + 1, 2 ** 32 - 1), Uint32Array.of(0, 1, 4e9 + 1, 2 ** 32 - 1)],
      ['32float', Float32Array.of(-1e-9, 0.1, 4096.2, 1e30), Float32Array.of(-1e-9, 0.1, 4096.2, 1e30)],
      ['16float', Uint16Array.of(0xc100, 0, 0x3c01, 0x7bff), Float32Array.of(-2.5, 0, 1 + 2 ** -10, 65504)],
    ];
    for (const [type, data, read] of cases) {
      if (!isDrawable(rig, type)) continue;
      const texture = rig.write(rig.target(1, 1, { format: `rgba${type}` }), { width: 1, height: 1, data });
      const { data: actual } = await rig.backend.readPixels(texture);
      expectEqual([actual.constructor.name, ...actual], [read.constructor.name, ...read], `rgba${type}`);
    }
  }),

  rule('32-bit-texels-load-with-every-bit', async (rig) => {
    const floats = rig.texture(1, 1, { format: 'rgba32float' });
    rig.write(floats, { width: 1, height: 1, data: Float32Array.of(4096.2, 4096.4, 4096.6, 4097) });
    const fraction = { wgsl: `${LOAD.wgsl} - 4096`, glsl: `${LOAD.glsl} - 4096.0` };
    const ofFloats = rig.render(1, 1, [rig.sampling(fraction, { texture: floats }, { sample: 'float' })]);
    await rig.expectBytes(ofFloats, [51, 102, 153, 255], 'floats');

    const integers = rig.texture(1, 1, { format: 'rgba32uint' });
    rig.write(integers, { width: 1, height: 1, data: Uint32Array.from([1, 20, 100, 255], (value) => value + 4e9) });
    const lowBits = {
      wgsl: 'vec4f(textureLoad(map, vec2(0), 0) - 4000000000u) / 255',
      glsl: 'vec4(texelFetch(map, ivec2(0), 0) - 4000000000u) / 255.0',
    };
    const ofIntegers = rig.render(1, 1, [rig.sampling(lowBits, { texture: integers }, { sample: 'uint' })]);
    await rig.expectBytes(ofIntegers, [1, 20, 100, 255], 'integers', 0);
  }),

  rule('half-floats-and-srgb-are-filtered-in-linear-light', async (rig) => {
    const [one, half] = [0x3c00, 0x3800];
    const rows: [PlainFormat, NumberArray][] = [
      ['rgba16float', Uint16Array.of(0, half, 0, one, one, half, 0, one)],
      ['rgba8unorm-srgb', Uint8Array.of(0, HALF_AS_SRGB, 0, 255, 255, HALF_AS_SRGB, 0, 255)],
    ];
    for (const [format, data] of rows) {
      const texture = rig.write(rig.texture(2, 1, { format }), { width: 2, height: 1, data });
      const mean = rig.render(1, 1, [rig.sampling(SAMPLE, { texture, sampler: LINEAR })]);
      await rig.expectBytes(mean, [128, 128, 0, 255], format);
    }
  }),

  rule('every-listed-compressed-format-decodes', async (rig) => {
    for (const format of rig.backend.limits.compressedFormats) {
      const [family] = format.split('-');
      const block = BLOCKS[family];
      const texture = rig.texture(8, 4, { format, mips: 4 });
      for (let mip = 0; mip < 4; mip++) {
        const data = Uint8Array.from(mip ? block : [...block, ...block]);
        rig.write(texture, { width: 8 >> mip, height: Math.max(4 >> mip, 1), data }, { mip });
      }
      const stored = family === 'etc2' ? [255, 189, 53, 255] : [255, 187, 51, 255];
      const decoded = stored.map((byte) => 255 * ((byte / 255 + 0.055) / 1.055) ** 2.4);
      const color = format.endsWith('srgb') ? decoded : stored;
      // The last level is smaller than a block.
      for (const mip of [0, 3]) {
        const target = rig.render(1, 1, [rig.sampling(sampleLevel(mip), { texture, sampler: NEAREST })]);
        await rig.expectBytes(target, color, `level ${mip} of ${format}`, 1.5);
      }
    }
  }),
];
