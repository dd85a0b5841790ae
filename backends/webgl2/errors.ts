import { glEnumToString } from 'twgl.js';
import type { AllocationFailure, BackendOptions, Resource } from '../../src/backend';
import type { DriverBuffer } from './buffers';
import type { Fences } from './fences';
import type { DriverTexture } from './textures';

/** A fault that repeats every frame must not fill memory in an app that never calls `finish`. */
const MAX_ERRORS = 32;

/**
 * Collects GL's errors, and tells which allocations failed. `getError` waits for the GPU, so it is never called in a
 * frame: only after a fence has passed, and only where something was allocated or `finish` asks.
 */
export class ErrorLog {
  readonly #gl: WebGL2RenderingContext;
  readonly #fences: Fences;
  readonly #running: () => boolean;
  readonly #onFailure: BackendOptions['onAllocationFailure'];
  readonly #errors: string[] = [];
  /** The labels of what has been allocated since errors were last read. */
  readonly #unchecked = new Map<AllocationFailure['resource'], string>();
  /** The check that will come to them. */
  #scheduled: Promise<void> | undefined;

  constructor(gl: WebGL2RenderingContext, fences: Fences, running: () => boolean, options: BackendOptions) {
    this.#gl = gl;
    this.#fences = fences;
    this.#running = running;
    this.#onFailure = options.onAllocationFailure;
  }

  watch<Allocated extends DriverBuffer | DriverTexture>(resource: Allocated, label: string): Allocated {
    this.#unchecked.set(resource, label);
    // The check starts in a microtask, so that its fence follows the frame that is being built.
    this.#scheduled ??= Promise.resolve().then(() => this.#check());
    return resource;
  }

  forget(resource: Resource): void {
    if (resource.kind === 'buffer' || resource.kind === 'texture') this.#unchecked.delete(resource);
  }

  /** Waits for the commands given so far, and returns the errors since the last call. */
  async take(): Promise<string[]> {
    await Promise.all([this.#scheduled, this.#check()]);
    return this.#errors.splice(0);
  }

  async #check(): Promise<void> {
    const gl = this.#gl;
    await this.#fences.workDone();
    const allocations = [...this.#unchecked];
    this.#unchecked.clear();
    this.#scheduled = undefined;

    while (this.#running()) {
      const code = gl.getError();
      if (code === gl.NO_ERROR || code === gl.CONTEXT_LOST_WEBGL) return;
      const failed = code === gl.OUT_OF_MEMORY ? allocations.filter(([resource]) => !hasStorage(gl, resource)) : [];
      for (const [resource, label] of failed) this.#onFailure?.({ resource, label });
      if (failed.length) allocations.length = 0;
      else if (this.#errors.length < MAX_ERRORS) this.#errors.push(`WebGL2 reported ${glEnumToString(gl, code)}.`);
    }
  }
}

/** GL's error doesn't say which call raised it, but an object whose allocation failed is still empty. */
function hasStorage(gl: WebGL2RenderingContext, resource: AllocationFailure['resource']): boolean {
  if (resource.kind === 'buffer') {
    const { raw, size } = resource as DriverBuffer;
    gl.bindBuffer(gl.COPY_WRITE_BUFFER, raw);
    return gl.getBufferParameter(gl.COPY_WRITE_BUFFER, gl.BUFFER_SIZE) === size;
  }
  const { raw, target } = resource as DriverTexture;
  if (target === gl.RENDERBUFFER) {
    gl.bindRenderbuffer(target, raw);
    return gl.getRenderbufferParameter(target, gl.RENDERBUFFER_WIDTH) > 0;
  }
  gl.bindTexture(target, raw);
  return !!gl.getTexParameter(target, gl.TEXTURE_IMMUTABLE_FORMAT);
}
