/** Buffers, textures, surfaces and the bindings that hand them to shaders. */

/** What a backend creates. The core reads only `kind`; a driver keeps its own fields beside it. */
export interface Handle<Kind extends string> {
  readonly kind: Kind;
}

export type BufferHandle = Handle<'buffer'>;
export type TextureHandle = Handle<'texture'>;
export type BindingsHandle = Handle<'bindings'>;
/** A canvas, as a pass draws to it. It has the canvas's `width` and `height`, which the core sets. */
export type SurfaceHandle = Handle<'surface'>;

export type Canvas = HTMLCanvasElement | OffscreenCanvas;

export interface SurfaceDescriptor {
  /** Either the canvas that the backend started on, or one with no context but what this kind of backend gave it. */
  readonly canvas: Canvas;
  /** Whether the page shows through the canvas. */
  readonly alpha: boolean;
}

export interface BufferDescriptor {
  readonly label: string;
  readonly usage: 'vertex' | 'index' | 'uniform';
  /** In bytes, a multiple of 4. A new buffer holds zeros. */
  readonly size: number;
}

export type NumberArray = Float32Array | Uint32Array | Int32Array | Uint16Array | Int16Array | Uint8Array | Int8Array;

/** Formats of 4×4 blocks, 16 bytes each. */
export type CompressedFormat = `${'bc7-rgba-unorm' | 'etc2-rgba8unorm' | 'astc-4x4-unorm'}${'' | '-srgb'}`;

/** `depth32float-stencil8` needs `Limits.floatDepthStencil`. */
export type DepthFormat = 'depth32float' | 'depth24plus-stencil8' | 'depth32float-stencil8';

/** Formats whose texels are written one by one. A shader reads a missing green or blue as 0, and alpha as 1. */
export type PlainFormat = `${'r' | 'rg' | 'rgba'}${'8unorm' | '16float' | '32float' | '32uint'}` | 'rgba8unorm-srgb';

/**
 * Named as in WebGPU. Every backend can sample all but the compressed ones, and draw to the 8-bit, integer and depth
 * ones. `Limits` tells of the rest. Formats with 32-bit colour channels are never filtered or multisampled.
 */
export type TextureFormat = PlainFormat | DepthFormat | CompressedFormat;

/** Only a plain format can be `'3d'`. */
export type TextureDimension = '2d' | '2d-array' | 'cube' | '3d';

export interface TextureDescriptor {
  readonly label: string;
  readonly format: TextureFormat;
  readonly width: number;
  readonly height: number;
  /** Default `'2d'`. A cube has six layers: +X, −X, +Y, −Y, +Z, −Z. */
  readonly dimension?: TextureDimension;
  /** The layers of a `'2d-array'`, at most 256, or the depth of a `'3d'` texture. Default 1. */
  readonly layers?: number;
  /** Default 1. */
  readonly mips?: number;
  /** Default 1. A multisampled texture is only drawn to and resolved, never sampled. */
  readonly samples?: 1 | 4;
  /** Whether passes draw to it, images are written to it, or it is read back. A `'3d'` texture is never drawable. */
  readonly drawable?: boolean;
}

/**
 * Tightly packed rows, top first, and then any further layers. A write takes them in the texture's format, with half
 * floats in a `Uint16Array`.
 */
export interface Pixels<Data extends NumberArray = NumberArray> {
  readonly width: number;
  readonly height: number;
  readonly data: Data;
}

/**
 * An image that the browser holds. It must reach the texture with its top row first and straight alpha. A bitmap is
 * opaque or straight already, so its bytes are taken as they are.
 */
export type ImageSource = ImageBitmap | HTMLImageElement | HTMLCanvasElement | HTMLVideoElement | OffscreenCanvas;

/** Pixels from the top left. */
export interface Rectangle {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** A rectangle of one level and layer of a texture. What is left out is 0. */
export interface ReadRegion {
  readonly width: number;
  readonly height: number;
  readonly x?: number;
  readonly y?: number;
  readonly mip?: number;
  /** An array layer, a cube face, or a slice of a `'3d'` texture. */
  readonly layer?: number;
}

/** Where a write lands, and where in its source it starts. Compressed levels are written whole, a layer at a time. */
export interface TextureRegion extends ReadRegion {
  /** How many layers of a `'2d-array'` or a `'3d'` texture are written. Default 1. */
  readonly layers?: number;
  readonly sourceX?: number;
  readonly sourceY?: number;
  /** Only for those two kinds of texture. */
  readonly sourceLayer?: number;
}

export type Filter = 'nearest' | 'linear';
export type Wrap = 'clamp' | 'repeat' | 'mirror';
export type Compare = 'never' | 'less' | 'equal' | 'less-equal' | 'greater' | 'not-equal' | 'greater-equal' | 'always';

/** A plain value: drivers keep one API object for each distinct sampler. */
export interface Sampler {
  readonly magFilter: Filter;
  readonly minFilter: Filter;
  readonly mipFilter: Filter;
  readonly wrapU: Wrap;
  readonly wrapV: Wrap;
  /** Through the depth of a `'3d'` texture. Default `'clamp'`. */
  readonly wrapW?: Wrap;
  /** 1 to 16, and above 1 only where all three filters are linear. */
  readonly anisotropy: number;
  /** In a `'depth'` slot, compares the reference, on the left, with the stored depth. Default `'less-equal'`. */
  readonly compare?: Compare;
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
   * `'color'` is filtered, and `'depth'` is sampled by comparison. `'float'` and `'uint'` are data that shaders load
   * texel by texel, and have no sampler. A depth texture in a `'float'` slot gives its depth as red.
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
