import type { Pass } from './pass';
import type { PipelineDescriptor, PipelineHandle, ShaderLanguage } from './pipeline';
import type {
  BindingsDescriptor,
  BindingsHandle,
  BufferDescriptor,
  BufferHandle,
  CompressedFormat,
  ImageSource,
  NumberArray,
  Pixels,
  TextureDescriptor,
  TextureHandle,
  TextureRegion,
} from './resources';

export type Resource = BufferHandle | TextureHandle | BindingsHandle | PipelineHandle;

/** What differs between devices. For all else the core keeps to what every device guarantees. */
export interface Limits {
  /** The widest texture, attachment and canvas: at least 2048. */
  readonly maxTextureSize: number;
  /** In bytes. */
  readonly maxBufferSize: number;
  /** The most samples that an `rgba16float` attachment may have; 0 where it can't be drawn to. */
  readonly floatSamples: 0 | 1 | 4;
  readonly compressedFormats: readonly CompressedFormat[];
}

/**
 * One running graphics API. It knows nothing of meshes, lights or UI, and trusts its arguments: the core validates.
 * After a loss every method stays safe to call, and does nothing that can be seen.
 */
export interface Backend {
  readonly shaderLanguage: ShaderLanguage;
  readonly limits: Limits;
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
  /** Work already submitted is unharmed. */
  release(resource: Resource): void;

  /** Runs the first `count` passes in order. */
  submit(passes: readonly Pass[], count: number): void;
  /** Shows a drawable `rgba8unorm` texture of premultiplied sRGB, and sizes the canvas's pixels to it. */
  present(texture: TextureHandle): void;
  /** Level 0 of a drawable 8-bit texture, as it is at the call. Rejects with the code `device-lost` after a loss. */
  readPixels(texture: TextureHandle): Promise<Pixels<Uint8Array>>;
  /** Waits for submitted work, or for a loss. Resolves with the errors that the API reported since the last call. */
  finish(): Promise<string[]>;

  /** Frees every resource, and the device or context. Safe to call twice. */
  dispose(): void;
}

export type Canvas = HTMLCanvasElement | OffscreenCanvas;

export interface BackendOptions {
  /** The driver takes its context last, once nothing else can fail: a canvas keeps its first context for life. */
  readonly canvas: Canvas;
  /** Whether the page shows through the canvas. */
  readonly alpha: boolean;
  /** Whether the canvas outlives this backend. `dispose` then leaves its context fit for another to use. */
  readonly keepCanvas: boolean;
  /** Once aborted, the factory leaves the canvas alone, frees what it has made or later receives, and rejects. */
  readonly signal: AbortSignal;
}

/** Starts a backend. The `code` of a `DiptychError` that it rejects with is the `reason` in `renderer.attempts`. */
export interface BackendFactory {
  /** What `renderer.backend` reports. */
  readonly name: string;
  create(options: BackendOptions): Promise<Backend>;
}
