/** Passes and draws are plain data. The core reuses them, so a driver reads them during `submit` only. */
import type { PipelineHandle } from './pipeline';
import type { BindingsHandle, BufferHandle, Rectangle, TextureHandle } from './resources';

export interface Draw {
  pipeline: PipelineHandle;
  /** One for each of the pipeline's binding layouts. Entries past those are ignored. */
  readonly bindings: BindingsHandle[];
  /** One for each of the pipeline's vertex layouts. Entries past those are ignored. */
  readonly vertexBuffers: BufferHandle[];
  /** In bytes. With no base vertex or base instance, this is how a draw starts partway through a buffer. */
  readonly vertexOffsets: number[];
  indexBuffer: BufferHandle | undefined;
  indexFormat: 'uint16' | 'uint32';
  /** The first index, or the first vertex where there is no index buffer. */
  first: number;
  count: number;
  instanceCount: number;
}

export interface Attachment {
  texture: TextureHandle;
  mip?: number;
  /** An array layer or a cube face. */
  layer?: number;
}

export interface Pass {
  label: string;
  color?: Attachment;
  /** Linear RGBA that fills the whole attachment first. Left out, the attachment keeps what it holds. */
  clearColor?: ArrayLike<number>;
  /** Receives a multisampled `color`. The samples of `color` and `depth` are then discarded. */
  resolve?: TextureHandle;
  /** Cleared whole to 1 as the pass starts. */
  depth?: Attachment;
  /** Where clip space lands, inside the attachments. Default: all of them. */
  viewport?: Rectangle;
  draws: readonly Draw[];
  /** How many of `draws` to run. */
  drawCount: number;
  /** While this number stays the same on the same `Pass` object, so do its draws, and a driver may replay them. */
  revision?: number;
}
