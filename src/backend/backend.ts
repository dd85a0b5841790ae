import type { Pass } from './pass';
import type { PipelineDescriptor, PipelineHandle, ShaderLanguage } from './pipeline';
import type {
  BindingsDescriptor,
  BindingsHandle,
  BufferDescriptor,
  BufferHandle,
  Canvas,
  CompressedFormat,
  ImageSource,
  NumberArray,
  Pixels,
  ReadRegion,
  SurfaceDescriptor,
  SurfaceHandle,
  TextureDescriptor,
  TextureHandle,
  TextureRegion,
} from './resources';

export type Resource = BufferHandle | TextureHandle | BindingsHandle | PipelineHandle | SurfaceHandle;

/** What differs between devices. For all else the core keeps to what every device guarantees. */
export interface Limits {
  /** The widest texture, attachment and canvas: at least 2048. */
  readonly maxTextureSize: number;
  /** The longest side of a `'3d'` texture: at least 256. */
  readonly maxTextureSize3d: number;
  /** A sampler's anisotropy is lowered to this. It is 1 where the device has no anisotropic filtering. */
  readonly maxAnisotropy: number;
  /** In bytes. */
  readonly maxBufferSize: number;
  /** The most samples that an attachment of 16-bit floats may have; 0 where it can't be drawn to. */
  readonly floatSamples: 0 | 1 | 4;
  /** Whether formats of 32-bit floats can be drawn to. */
  readonly float32Drawable: boolean;
  /** Whether `depth32float-stencil8` exists. */
  readonly floatDepthStencil: boolean;
  /**
   * Whether clip depth is stored as it is. Otherwise the driver maps it to −1..1 and back, which rounds away the
   * precision near 0 that reversed depth relies on.
   */
  readonly zeroToOneDepth: boolean;
  readonly compressedFormats: readonly CompressedFormat[];
}

/**
 * One running graphics API. It knows nothing of meshes, lights or UI, and trusts its arguments: the core validates.
 * After a loss every method stays safe to call, and does nothing that can be seen.
 */
export interface Backend {
  readonly shaderLanguage: ShaderLanguage;
  /** The GPU in the browser's words, for reports. It is empty where the browser doesn't tell. */
  readonly gpuName: string;
  readonly limits: Limits;
  /**
   * Whether it draws its other surfaces by way of the canvas that it started on, and copies from there. That canvas is
   * then fit to show only while it is the only surface.
   */
  readonly copiesToSurfaces: boolean;
  /** Resolves with the cause when the device or context is lost by anything but `dispose`. */
  readonly lost: Promise<string>;

  createBuffer(descriptor: BufferDescriptor): BufferHandle;
  /** Copies `length` elements from `data[start]`, before the next submit. Offset and size align to 4 bytes. */
  writeBuffer(buffer: BufferHandle, byteOffset: number, data: NumberArray, start: number, length: number): void;
  createTexture(descriptor: TextureDescriptor): TextureHandle;
  /** Lands before the next submit. Images go only to drawable 8-bit 2D textures. */
  writeTexture(texture: TextureHandle, source: Pixels | ImageSource, region: TextureRegion): void;
  createPipeline(descriptor: PipelineDescriptor): PipelineHandle;
  createBindings(descriptor: BindingsDescriptor): BindingsHandle;
  /** Makes a canvas a target for passes. Throws `canvas-in-use` for a canvas that it can't draw to. */
  createSurface(descriptor: SurfaceDescriptor): SurfaceHandle;
  /** Work already submitted is unharmed, but a surface's canvas may go blank. */
  release(resource: Resource): void;

  /** Runs the first `count` passes in order. */
  submit(passes: readonly Pass[], count: number): void;
  /**
   * Reads a drawable texture of four channels and one sample, as it is at the call; by default all of level 0. The data
   * is a `Uint8Array`, a `Uint32Array`, or for either size of float a `Float32Array`. Rejects with the code
   * `device-lost` after a loss.
   */
  readPixels(texture: TextureHandle, region?: ReadRegion): Promise<Pixels>;
  /** Waits for submitted work, or for a loss. Resolves with the errors that the API reported since the last call. */
  finish(): Promise<string[]>;

  /** Frees every resource, and the device or context. Safe to call twice. */
  dispose(): void;
}

/** A buffer or a texture for which the device had no memory. */
export interface AllocationFailure {
  readonly resource: BufferHandle | TextureHandle;
  /** From its descriptor. */
  readonly label: string;
}

export interface BackendOptions {
  /** The driver takes its context last, once nothing else can fail: a canvas keeps its first context for life. */
  readonly canvas: Canvas;
  /** Whether the canvas outlives this backend. `dispose` then leaves its context fit for another to use. */
  readonly keepCanvas: boolean;
  /** Once aborted, the factory leaves the canvas alone, frees what it has made or later receives, and rejects. */
  readonly signal: AbortSignal;
  /**
   * Called some time after the resource was created, never during a call to the backend, and before a later `finish`
   * resolves. Any submit that uses the resource may draw nothing.
   */
  readonly onAllocationFailure?: (failure: AllocationFailure) => void;
}

/** Starts a backend. The `code` of a `DiptychError` that it rejects with is the `reason` in `renderer.attempts`. */
export interface BackendFactory {
  /** What `renderer.backend` reports. */
  readonly name: string;
  create(options: BackendOptions): Promise<Backend>;
}
