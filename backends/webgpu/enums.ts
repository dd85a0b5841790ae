/** The interface's names in WebGPU's terms. Flags are numbers because importing must not touch a browser global. */
import type { Blend, BufferDescriptor, ColorMask, CompressedFormat, TextureSlot, Wrap } from '../../src/backend';

export const BUFFER_MAP_READ = 0x1;
export const BUFFER_COPY_DST = 0x8;
export const BUFFER_USAGES: Record<BufferDescriptor['usage'], number> = { index: 0x10, vertex: 0x20, uniform: 0x40 };

export const TEXTURE_COPY_SRC = 0x1;
export const TEXTURE_COPY_DST = 0x2;
export const TEXTURE_BINDING = 0x4;
export const TEXTURE_ATTACHMENT = 0x10;

export const VERTEX_AND_FRAGMENT = 0x3;

export const COLOR_MASKS: Record<ColorMask, number> = { rgba: 0xf, rgb: 0x7, alpha: 0x8, none: 0 };

export const COMPRESSION: readonly (readonly [GPUFeatureName, CompressedFormat, CompressedFormat])[] = [
  ['texture-compression-bc', 'bc7-rgba-unorm', 'bc7-rgba-unorm-srgb'],
  ['texture-compression-etc2', 'etc2-rgba8unorm', 'etc2-rgba8unorm-srgb'],
  ['texture-compression-astc', 'astc-4x4-unorm', 'astc-4x4-unorm-srgb'],
];

export const WRAPS: Record<Wrap, GPUAddressMode> = {
  clamp: 'clamp-to-edge',
  repeat: 'repeat',
  mirror: 'mirror-repeat',
};

export const SAMPLE_TYPES: Record<TextureSlot['sample'], GPUTextureSampleType> = {
  color: 'float',
  depth: 'depth',
  float: 'unfilterable-float',
  uint: 'uint',
};

export const SAMPLER_TYPES: Partial<Record<TextureSlot['sample'], GPUSamplerBindingType>> = {
  color: 'filtering',
  depth: 'comparison',
};

// Chromium warns of a component that leaves some of its members to their defaults.
const OVER: GPUBlendComponent = { operation: 'add', srcFactor: 'one', dstFactor: 'one-minus-src-alpha' };
const UNDER: GPUBlendComponent = { operation: 'add', srcFactor: 'one-minus-dst-alpha', dstFactor: 'one' };
const ADD: GPUBlendComponent = { operation: 'add', srcFactor: 'one', dstFactor: 'one' };
const MULTIPLY: GPUBlendComponent = { operation: 'add', srcFactor: 'dst', dstFactor: 'zero' };
const MIN: GPUBlendComponent = { operation: 'min', srcFactor: 'one', dstFactor: 'one' };
const MAX: GPUBlendComponent = { operation: 'max', srcFactor: 'one', dstFactor: 'one' };

export const BLENDS: Record<Blend, GPUBlendState> = {
  over: { color: OVER, alpha: OVER },
  under: { color: UNDER, alpha: UNDER },
  add: { color: ADD, alpha: OVER },
  multiply: { color: MULTIPLY, alpha: MULTIPLY },
  min: { color: MIN, alpha: MIN },
  max: { color: MAX, alpha: MAX },
};
