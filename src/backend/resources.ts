/** Buffers, textures and the bindings that hand them to shaders. */

/** What a backend creates. The core reads only `kind`; a driver keeps its own fields beside it. */
export interface Handle<Kind extends string> {
  readonly kind: Kind;
}

export type BufferHandle = Handle<'buffer'>;
export type TextureHandle = Handle<'texture'>;
export type BindingsHandle = Handle<'bindings'>;

export interface BufferDescriptor {
  readonly label: string;
  readonly usage: 'vertex' | 'index' | 'uniform';
  /** In bytes, a multiple of 4. A new buffer holds zeros. */
  readonly size: number;
}

export type NumberArray = Float32Array | Uint32Array | Uint16Array | Uint8Array;

/** Formats of 4×4 blocks, 16 bytes each. */
export type CompressedFormat = `${'bc7-rgba-unorm' | 'etc2-rgba8unorm' | 'astc-4x4-unorm'}${'' | '-srgb'}`;

/** Named as in WebGPU. Every backend can sample all but the compressed ones, which `Limits` lists. */
export type TextureFormat =
  'rgba8unorm' | 'rgba8unorm-srgb' | 'rgba16float' | 'rgba32float' | 'rgba32uint' | 'depth32float' | CompressedFormat;

export type TextureDimension = '2d' | '2d-array' | 'cube';

export interface TextureDescriptor {
  readonly label: string;
  readonly format: TextureFormat;
  readonly width: number;
  readonly height: number;
  /** Default `'2d'`. A cube has six layers: +X, −X, +Y, −Y, +Z, −Z. */
  readonly dimension?: TextureDimension;
  /** Of a `'2d-array'`. */
  readonly layers?: number;
  /** Default 1. */
  readonly mips?: number;
  /** Default 1. A multisampled texture is only drawn to and resolved, never sampled. */
  readonly samples?: 1 | 4;
  /** Whether passes draw to it, or images are written to it. */
  readonly drawable?: boolean;
}

/** Tightly packed rows, top first, in the texture's format. `rgba16float` takes half floats in a `Uint16Array`. */
export interface Pixels<Data extends NumberArray = NumberArray> {
  readonly width: number;
  readonly height: number;
  readonly data: Data;
}

/** An image that the browser holds. It arrives with its top row first and straight alpha, however it was made. */
export type ImageSource = ImageBitmap | HTMLImageElement | HTMLCanvasElement | HTMLVideoElement | OffscreenCanvas;

/** Pixels from the top left. */
export interface Rectangle {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Where a write lands, and where in its source it starts; 0 if left out. Compressed levels are written whole. */
export interface TextureRegion {
  readonly width: number;
  readonly height: number;
  readonly x?: number;
  readonly y?: number;
  readonly mip?: number;
  readonly layer?: number;
  readonly sourceX?: number;
  readonly sourceY?: number;
}

export type Filter = 'nearest' | 'linear';
export type Wrap = 'clamp' | 'repeat' | 'mirror';

/** A plain value: drivers keep one API object for each distinct sampler. */
export interface Sampler {
  readonly magFilter: Filter;
  readonly minFilter: Filter;
  readonly mipFilter: Filter;
  readonly wrapU: Wrap;
  readonly wrapV: Wrap;
  /** 1 to 16, and above 1 only where all three filters are linear. */
  readonly anisotropy: number;
}

export interface UniformSlot {
  readonly kind: 'uniform';
  /** In GLSL, the uniform block is called `${name}Block`. */
  readonly name: string;
}

export interface TextureSlot {
  readonly kind: 'texture';
  /** The name of the GLSL sampler uniform. */
  readonly name: string;
  readonly dimension: TextureDimension;
  /**
   * `'color'` is filtered. `'depth'` is sampled by comparison, passing where the reference is less or equal.
   * `'float'` and `'uint'` are data that shaders load texel by texel, and have no sampler.
   */
  readonly sample: 'color' | 'depth' | 'float' | 'uint';
}

/**
 * One group of slots, visible to both shader stages. In WGSL slot `i` is `@binding(2 * i)` and its sampler
 * `@binding(2 * i + 1)`. Bindings fit a pipeline when their layouts are equal in content.
 */
export type BindingLayout = readonly (UniformSlot | TextureSlot)[];

export interface TextureBinding {
  readonly texture: TextureHandle;
  /** Given for `'color'` and `'depth'` slots. */
  readonly sampler?: Sampler;
  /** Shows shaders this level alone, as level 0, so that a pass may draw to another. */
  readonly mip?: number;
}

export interface BindingsDescriptor {
  readonly label: string;
  readonly layout: BindingLayout;
  /** One for each slot. A uniform buffer is bound whole. */
  readonly resources: readonly (BufferHandle | TextureBinding)[];
}
