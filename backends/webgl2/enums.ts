/** The interface's names in WebGL's terms. Values are numbers because importing must not touch a browser global. */
import type {
  BufferDescriptor,
  CompressedFormat,
  Filter,
  TextureDimension,
  TextureFormat,
  VertexFormat,
  Wrap,
} from '../../src/backend';

const UNSIGNED_BYTE = 0x1401;
const UNSIGNED_INT = 0x1405;
const FLOAT = 0x1406;
const HALF_FLOAT = 0x140b;
const RGBA = 0x1908;
const RGBA_INTEGER = 0x8d99;

export const BUFFER_TARGETS: Record<BufferDescriptor['usage'], GLenum> = {
  vertex: 0x8892, // ARRAY_BUFFER
  index: 0x8893, // ELEMENT_ARRAY_BUFFER
  uniform: 0x8a11, // UNIFORM_BUFFER
};

export const VERTEX_FORMATS: Record<VertexFormat, { readonly size: number; readonly type: GLenum }> = {
  float32: { size: 1, type: FLOAT },
  float32x2: { size: 2, type: FLOAT },
  float32x3: { size: 3, type: FLOAT },
  float32x4: { size: 4, type: FLOAT },
  unorm8x4: { size: 4, type: UNSIGNED_BYTE },
};

export const TEXTURE_TARGETS: Record<TextureDimension, GLenum> = {
  '2d': 0x0de1, // TEXTURE_2D
  '2d-array': 0x8c1a, // TEXTURE_2D_ARRAY
  cube: 0x8513, // TEXTURE_CUBE_MAP
};

/** Formats that aren't written texel by texel have only the first. */
export const TEXTURE_FORMATS: Record<TextureFormat, readonly [storage: GLenum, channels?: GLenum, type?: GLenum]> = {
  rgba8unorm: [0x8058, RGBA, UNSIGNED_BYTE], // RGBA8
  'rgba8unorm-srgb': [0x8c43, RGBA, UNSIGNED_BYTE], // SRGB8_ALPHA8
  rgba16float: [0x881a, RGBA, HALF_FLOAT], // RGBA16F
  rgba32float: [0x8814, RGBA, FLOAT], // RGBA32F
  rgba32uint: [0x8d70, RGBA_INTEGER, UNSIGNED_INT], // RGBA32UI
  depth32float: [0x8cac], // DEPTH_COMPONENT32F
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
