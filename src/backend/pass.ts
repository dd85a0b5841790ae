/** Passes and draws are plain data. The core reuses them, so a driver reads them during `submit` only. */
import type { PipelineHandle } from './pipeline';
import type { BindingsHandle, BufferHandle, Rectangle, SurfaceHandle, TextureHandle } from './resources';

/** Runs of indices, or of vertices where a draw has no index buffer. */
export interface DrawRanges {
  firsts: Int32Array;
  counts: Int32Array;
  /** How many entries of the two arrays to draw. */
  length: number;
}

export interface Draw {
  pipeline: PipelineHandle;
  /** One for each of the pipeline's binding layouts. Entries past those are ignored. */
  readonly bindings: BindingsHandle[];
  /** One for each of the pipeline's vertex layouts. Entries past those are ignored. */
  readonly vertexBuffers: BufferHandle[];
  /** In bytes. With no base vertex or base instance, this is how a draw starts partway through a buffer. */
  readonly vertexOffsets: number[];
  /** Needs a shader that reads a per-vertex attribute: Firefox 91 skips an indexed draw without one. */
  indexBuffer: BufferHandle | undefined;
  indexFormat: 'uint16' | 'uint32';
  /** The first index, or the first vertex where there is no index buffer. */
  first: number;
  count: number;
  /** Takes the place of `first` and `count`. The ranges are drawn in order, each with every instance. */
  ranges?: DrawRanges;
  instanceCount: number;
}

export interface ColorAttachment {
  /**
   * A surface is its pass's only attachment. In each submit the first pass to a surface clears it, and no pass to
   * another surface comes between that one and its last. The canvas shows the result once `submit` returns.
   */
  target: TextureHandle | SurfaceHandle;
  mip?: number;
  /** An array layer or a cube face. */
  layer?: number;
  /** RGBA, as a shader would write it, that fills the whole attachment first. Left out, it keeps what it holds. */
  clear?: ArrayLike<number>;
  /** Receives the average of a multisampled target's samples, in level 0. It is 2D, of the same format and size. */
  resolve?: TextureHandle;
  /** Says that nothing reads the target after this pass and its resolve. The next pass to it must clear it. */
  discard?: boolean;
}

export interface DepthAttachment {
  target: TextureHandle;
  mip?: number;
  /** An array layer or a cube face. */
  layer?: number;
  /** The depth that fills the whole attachment first. Left out, it keeps its depths. */
  clear?: number;
  /** The same for the stencil, in a format that has one. */
  clearStencil?: number;
  /** Says that nothing reads the depth or the stencil after this pass. The next pass to them must clear them. */
  discard?: boolean;
}

/** A pass has at least one attachment, and all have the same size and number of samples. It reads none of them. */
export interface Pass {
  label: string;
  /** At most 4, with 32 bytes to a sample in all. Attachment `i` takes the fragment shader's output at location `i`. */
  colors: readonly ColorAttachment[];
  depth?: DepthAttachment;
  /** Where clip space lands, inside the attachments. Default: all of them. */
  viewport?: Rectangle;
  /** The only pixels that draws may change, inside the attachments. Clears and resolves ignore it. */
  scissor?: Rectangle;
  /** What stencil tests compare with, and what `'replace'` writes: 0 to 255. Default 0. */
  stencilReference?: number;
  draws: readonly Draw[];
  /** How many of `draws` to run. */
  drawCount: number;
  /**
   * While this number stays the same on the same `Pass` object, so do its draws and their ranges, and a driver may
   * replay them.
   */
  version?: number;
}
