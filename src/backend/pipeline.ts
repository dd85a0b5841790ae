import type { BindingLayout, Handle, TextureFormat } from './resources';

export type ShaderLanguage = 'wgsl' | 'glsl';

export type VertexFormat = 'float32' | 'float32x2' | 'float32x3' | 'float32x4' | 'unorm8x4';

export interface VertexAttribute {
  readonly location: number;
  readonly format: VertexFormat;
  /** In bytes. */
  readonly offset: number;
}

export interface VertexLayout {
  readonly step: 'vertex' | 'instance';
  /** In bytes: a multiple of 4, at most 252. */
  readonly stride: number;
  readonly attributes: readonly VertexAttribute[];
}

export interface DepthState {
  readonly compare: 'less-equal' | 'always';
  readonly write: boolean;
  /** Pushes a triangle away by this many times its depth slope. */
  readonly slopeBias?: number;
}

/**
 * Draws triangle lists under WebGPU's conventions: clip depth runs from 0 to 1, and pixel row 0 is the top.
 *
 * Both shaders are whole, in the backend's language, with an entry point called `main`. GLSL is ES 3.00 without its
 * `#version` and precision lines. The driver adds those, and defines `vec4 toClip(vec4)`, through which the vertex
 * shader passes its position.
 */
export interface PipelineDescriptor {
  readonly label: string;
  readonly vertexShader: string;
  readonly fragmentShader: string;
  /** At most 8, with 16 attributes in all. */
  readonly vertexLayouts: readonly VertexLayout[];
  /** At most 4 groups, with 12 uniform blocks and 16 textures in all. A group may be empty. */
  readonly bindingLayouts: readonly BindingLayout[];
  /** Left out for a pass that writes only depth. */
  readonly colorFormat?: TextureFormat;
  readonly samples: 1 | 4;
  /** Colour is premultiplied. `'add'` sums colours, and treats alpha as `'over'` does. Left out, both are replaced. */
  readonly blend?: 'over' | 'add';
  /** Given exactly when the pass has a depth attachment. */
  readonly depth?: DepthState;
  readonly cull: 'none' | 'back';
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
