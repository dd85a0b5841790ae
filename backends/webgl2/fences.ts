/** Waits for the GPU without stalling the page. `gl.finish` would stall it, or in some browsers return at once. */
export class Fences {
  readonly #gl: WebGL2RenderingContext;
  readonly #running: () => boolean;
  readonly #pending = new Set<WebGLSync>();

  constructor(gl: WebGL2RenderingContext, running: () => boolean) {
    this.#gl = gl;
    this.#running = running;
  }

  /** Resolves once the commands given so far are done, or the backend has stopped. */
  async workDone(): Promise<void> {
    if (!this.#running()) return;
    const gl = this.#gl;
    const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0)!;
    this.#pending.add(fence);
    gl.flush();
    await until(() => !this.#running() || gl.getSyncParameter(fence, gl.SYNC_STATUS) !== gl.UNSIGNALED);
    this.#pending.delete(fence);
    if (this.#running()) gl.deleteSync(fence);
  }

  dispose(): void {
    for (const fence of this.#pending) this.#gl.deleteSync(fence);
  }
}

/** GL has no callbacks, and what it reports changes only between tasks. */
export async function until(isDone: () => boolean): Promise<void> {
  do await new Promise((resolve) => setTimeout(resolve));
  while (!isDone());
}
