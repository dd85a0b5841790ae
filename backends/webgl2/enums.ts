/** The interface's names in WebGL's terms. Values are numbers because importing must not touch a browser global. */
import type {
  Blend,
  BufferDescriptor,
  Compare,
  CompressedFormat,
  Filter,
  StencilOperation,
  TextureDimension,
  TextureFormat,
  Wrap,
} from '../../src/backend';

const BYTE = 0x1400;
const UNSIGNED_BYTE = 0x1401;
const SHORT = 0x1402;
const UNSIGNED_SHORT = 0x1403;
const INT = 0x1404;
const UNSIGNED_INT = 0x1405;
const FLOAT = 0x1406;
const HALF_FLOAT = 0x140b;

const RED = 0x1903;
const RG = 0x8227;
const RGBA = 0x1908;
const RED_INTEGER = 0x8d94;
const RG_INTEGER = 0x8228;
const RGBA_INTEGER = 0x8d99;

const ZERO = 0;
const ONE = 1;
const ONE_MINUS_SRC_ALPHA = 0x0303;
const ONE_MINUS_DST_ALPHA = 0x0305;
const DST_COLOR = 0x0306;
const FUNC_ADD = 0x8006;
const MIN = 0x8007;
const MAX = 0x8008;

export const BUFFER_TARGETS: Record<BufferDescriptor['usage'], GLenum> = {
  vertex: 0x8892, // ARRAY_BUFFER
  index: 0x8893, // ELEMENT_ARRAY_BUFFER
  uniform: 0x8a11, // UNIFORM_BUFFER
};

/** By the part of a vertex format's name that comes before its count. */
export const VERTEX_TYPES: Record<string, GLenum> = {
  unorm8: UNSIGNED_BYTE,
  snorm8: BYTE,
  uint8: UNSIGNED_BYTE,
  sint8: BYTE,
  unorm16: UNSIGNED_SHORT,
  snorm16: SHORT,
  uint16: UNSIGNED_SHORT,
  sint16: SHORT,
  float16: HALF_FLOAT,
  uint32: UNSIGNED_INT,
  sint32: INT,
  float32: FLOAT,
};

export const TEXTURE_TARGETS: Record<TextureDimension, GLenum> = {
  '2d': 0x0de1, // TEXTURE_2D
  '2d-array': 0x8c1a, // TEXTURE_2D_ARRAY
  cube: 0x8513, // TEXTURE_CUBE_MAP
  '3d': 0x806f, // TEXTURE_3D
};

/** Formats that aren't written texel by texel have only the first. */
export const TEXTURE_FORMATS: Record<TextureFormat, readonly [storage: GLenum, channels?: GLenum, type?: GLenum]> = {
  r8unorm: [0x8229, RED, UNSIGNED_BYTE], // R8
  rg8unorm: [0x822b, RG, UNSIGNED_BYTE], // RG8
  rgba8unorm: [0x8058, RGBA, UNSIGNED_BYTE], // RGBA8
  'rgba8unorm-srgb': [0x8c43, RGBA, UNSIGNED_BYTE], // SRGB8_ALPHA8
  r16float: [0x822d, RED, HALF_FLOAT], // R16F
  rg16float: [0x822f, RG, HALF_FLOAT], // RG16F
  rgba16float: [0x881a, RGBA, HALF_FLOAT], // RGBA16F
  r32float: [0x822e, RED, FLOAT], // R32F
  rg32float: [0x8230, RG, FLOAT], // RG32F
  rgba32float: [0x8814, RGBA, FLOAT], // RGBA32F
  r32uint: [0x8236, RED_INTEGER, UNSIGNED_INT], // R32UI
  rg32uint: [0x823c, RG_INTEGER, UNSIGNED_INT], // RG32UI
  rgba32uint: [0x8d70, RGBA_INTEGER, UNSIGNED_INT], // RGBA32UI
  depth32float: [0x8cac], // DEPTH_COMPONENT32F
  'depth24plus-stencil8': [0x88f0], // DEPTH24_STENCIL8
  'depth32float-stencil8': [0x8cad], // DEPTH32F_STENCIL8
  'bc7-rgba-unorm': [0x8e8c], // COMPRESSED_RGBA_BPTC_UNORM_EXT
  'bc7-rgba-unorm-srgb': [0x8e8d], // COMPRESSED_SRGB_ALPHA_BPTC_UNORM_EXT
  'etc2-rgba8unorm': [0x9278], // COMPRESSED_RGBA8_ETC2_EAC
  'etc2-rgba8unorm-srgb': [0x9279], // COMPRESSED_SRGB8_ALPHA8_ETC2_EAC
  'astc-4x4-unorm': [0x93b0], // COMPRESSED_RGBA_ASTC_4x4_KHR
  'astc-4x4-unorm-srgb': [0x93d0], // COMPRESSED_SRGB8_ALPHA8_ASTC_4x4_KHR
};

export const COMPRESSION: readonly (readonly [extension: string, CompressedFormat, CompressedFormat])[] = [
  ['EXT_texture_compression_bptc', 'bc7-rgba-unorm', 'bc7-rgba-unorm-srgb'],
  ['WEBGL_compressed_texture_etc', 'etc2-rgba8unorm', 'etc2-rgba8unorm-srgb'],
  ['WEBGL_compressed_texture_astc', 'astc-4x4-unorm', 'astc-4x4-unorm-srgb'],
];

export const WRAPS: Record<Wrap, GLenum> = {
  clamp: 0x812f, // CLAMP_TO_EDGE
  repeat: 0x2901, // REPEAT
  mirror: 0x8370, // MIRRORED_REPEAT
};

export const MAG_FILTERS: Record<Filter, GLenum> = { nearest: 0x2600, linear: 0x2601 };

/** By the filter within a level, then by the filter between levels. */
export const MIN_FILTERS: Record<Filter, Record<Filter, GLenum>> = {
  nearest: { nearest: 0x2700, linear: 0x2702 },
  linear: { nearest: 0x2701, linear: 0x2703 },
};

export const COMPARES: Record<Compare, GLenum> = {
  never: 0x0200,
  less: 0x0201,
  equal: 0x0202,
  'less-equal': 0x0203,
  greater: 0x0204,
  'not-equal': 0x0205,
  'greater-equal': 0x0206,
  always: 0x0207,
};

export const STENCIL_OPERATIONS: Record<StencilOperation, GLenum> = {
  keep: 0x1e00,
  zero: ZERO,
  replace: 0x1e01,
  invert: 0x150a,
  'increment-clamp': 0x1e02,
  'decrement-clamp': 0x1e03,
  'increment-wrap': 0x8507,
  'decrement-wrap': 0x8508,
};

interface BlendState {
  readonly equation: GLenum;
  readonly source: GLenum;
  readonly destination: GLenum;
  /** Where it differs from the factor for colour. */
  readonly destinationAlpha?: GLenum;
}

export const BLENDS: Record<Blend, BlendState> = {
  over: { equation: FUNC_ADD, source: ONE, destination: ONE_MINUS_SRC_ALPHA },
  under: { equation: FUNC_ADD, source: ONE_MINUS_DST_ALPHA, destination: ONE },
  add: { equation: FUNC_ADD, source: ONE, destination: ONE, destinationAlpha: ONE_MINUS_SRC_ALPHA },
  multiply: { equation: FUNC_ADD, source: DST_COLOR, destination: ZERO },
  min: { equation: MIN, source: ONE, destination: ONE },
  max: { equation: MAX, source: ONE, destination: ONE },
};
