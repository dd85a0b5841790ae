import type { BindingLayout, Compare, DepthFormat, Handle, TextureFormat } from './resources';

export type ShaderLanguage = 'wgsl' | 'glsl';

/** Named as in WebGPU. Shaders read `uint` and `sint` formats as integers, and the others as floats. */
export type VertexFormat =
  | `${'unorm' | 'snorm' | 'uint' | 'sint'}${8 | 16}x${2 | 4}`
  | `float16x${2 | 4}`
  | `${'float' | 'uint' | 'sint'}32${'' | 'x2' | 'x3' | 'x4'}`;

export interface VertexAttribute {
  readonly location: number;
  readonly format: VertexFormat;
  /** In bytes: a multiple of 4, or of 2 for a format of two bytes. */
  readonly offset: number;
}

export interface VertexLayout {
  readonly step: 'vertex' | 'instance';
  /** In bytes: a multiple of 4, at most 252. */
  readonly stride: number;
  readonly attributes: readonly VertexAttribute[];
}

/**
 * How a shader's premultiplied colour `s` is combined with the attachment's colour `d`.
 *
 * - `'over'`: `s + d × (1 − s.a)`
 * - `'under'`: `s × (1 − d.a) + d`. It is not for an opaque surface, which has no alpha to read.
 * - `'add'`: `s + d`, with alpha as for `'over'`
 * - `'multiply'`, `'min'`, `'max'`: that operation on each of the four channels
 */
export type Blend = 'over' | 'under' | 'add' | 'multiply' | 'min' | 'max';

export type ColorMask = 'rgba' | 'rgb' | 'alpha' | 'none';

export type StencilOperation =
  'keep' | 'zero' | 'replace' | 'invert' | 'increment-clamp' | 'decrement-clamp' | 'increment-wrap' | 'decrement-wrap';

/** The stencil test for the triangles that face one way. Each operation defaults to `'keep'`. */
export interface StencilFace {
  /** Compares the pass's `stencilReference`, on the left, with the stored value. */
  readonly compare: Compare;
  /** Applied where the stencil test fails. */
  readonly fail?: StencilOperation;
  /** Applied where the stencil test passes and the depth test fails. */
  readonly depthFail?: StencilOperation;
  /** Applied where both tests pass. */
  readonly pass?: StencilOperation;
}

export interface StencilState {
  readonly front: StencilFace;
  readonly back: StencilFace;
  /** The bits that are compared. Default 0xff. */
  readonly readMask?: number;
  /** The bits that operations may change. Default 0xff. */
  readonly writeMask?: number;
}

export interface DepthState {
  readonly format: DepthFormat;
  /** Compares the fragment's depth, on the left, with the stored one. */
  readonly compare: Compare;
  readonly write: boolean;
  /** Adds this whole number of the format's smallest steps to a triangle's depth. */
  readonly bias?: number;
  /** Adds this many times the triangle's depth slope, which is its greatest change from one pixel to the next. */
  readonly slopeBias?: number;
  /** Only for a format that has a stencil. Left out, the stencil is neither tested nor changed. */
  readonly stencil?: StencilState;
}

/**
 * `'canvas'` stands for a surface, which holds premultiplied sRGB in 8 bits and encodes nothing itself. Its rows may
 * run either way, so a shader that draws to it uses neither the fragment coordinate nor the sign of a derivative in y.
 */
export type ColorFormat = TextureFormat | 'canvas';

/**
 * Draws triangle lists under WebGPU's conventions: clip depth runs from 0 to 1, and pixel row 0 is the top.
 *
 * Both shaders are whole, in the backend's language, with an entry point called `main`. GLSL is ES 3.00 without its
 * `#version` and precision lines. The driver adds those, and defines `vec4 toClip(vec4)`, through which the vertex
 * shader passes its position. A fragment shader may write depth. The corners of a triangle must agree on a flat
 * varying, because the APIs take it from different ones.
 */
export interface PipelineDescriptor {
  readonly label: string;
  readonly vertexShader: string;
  readonly fragmentShader: string;
  /** At most 8, with 16 attributes in all. */
  readonly vertexLayouts: readonly VertexLayout[];
  /** At most 4 groups, with 12 uniform blocks and 16 textures in all. A group may be empty. */
  readonly bindingLayouts: readonly BindingLayout[];
  /** One for each of the pass's colour attachments. */
  readonly colorFormats: readonly ColorFormat[];
  readonly samples: 1 | 4;
  /** For every colour attachment, none of which may have 32-bit channels. Left out, colours are replaced. */
  readonly blend?: Blend;
  /** The channels that are written, in every colour attachment. Default `'rgba'`. */
  readonly colorMask?: ColorMask;
  /** Given exactly when the pass has a depth attachment. */
  readonly depth?: DepthState;
  readonly cull: 'none' | 'back' | 'front';
  readonly frontFace: 'ccw' | 'cw';
}

/** Why a pipeline can't draw, in the compiler's words. */
export interface PipelineFailure {
  readonly message: string;
  readonly stage?: 'vertex' | 'fragment';
  /** Counted from 1 in the descriptor's text. */
  readonly line?: number;
}

export interface PipelineHandle extends Handle<'pipeline'> {
  /**
   * Resolves once the pipeline is compiled, with its failure if it has one; it never rejects. A pipeline may be drawn
   * with at once. If it then fails, submits made so far may have drawn nothing, and later ones skip its draws.
   */
  readonly compiled: Promise<PipelineFailure | undefined>;
}
