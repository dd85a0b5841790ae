import type { ColorAttachment, Pass, Rectangle } from '../../src/backend';
import type { Binder } from './bindings';
import type { DriverSurface } from './canvas';
import { bindSurface, presentSurface } from './canvas';
import { DrawEncoder } from './draws';
import { bindFramebuffer, depthAttachmentPoint } from './framebuffers';
import { enable } from './state';
import type { DriverTexture, Subresource } from './textures';

/**
 * Turns passes into GL calls. It trusts no state from before the submit, since uploads move bindings and another
 * backend may share the context. It reuses its lists, so that a frame allocates nothing.
 */
export class PassEncoder {
  readonly #gl: WebGL2RenderingContext;
  readonly #binder: Binder;
  readonly #draws: DrawEncoder;
  readonly #clearFloats = new Float32Array(4);
  readonly #clearIntegers = new Uint32Array(4);
  readonly #resolveTarget = [{} as Subresource];
  readonly #discarded: GLenum[] = [0];
  readonly #whole: Rectangle = { x: 0, y: 0, width: 0, height: 0 };
  readonly #onSurface: Rectangle = { x: 0, y: 0, width: 0, height: 0 };

  constructor(gl: WebGL2RenderingContext, binder: Binder) {
    this.#gl = gl;
    this.#binder = binder;
    this.#draws = new DrawEncoder(gl, binder);
  }

  submit(passes: readonly Pass[], count: number): void {
    const gl = this.#gl;
    /** The surface whose picture is in the default framebuffer. */
    let pending: DriverSurface | undefined;
    this.#binder.forget();
    for (let i = 0; i < count; i++) {
      const pass = passes[i];
      const surface = surfaceOf(pass);
      if (surface) {
        if (pending && pending !== surface) presentSurface(gl, pending);
        pending = surface;
        bindSurface(gl, surface);
      } else {
        bindFramebuffer(gl, gl.FRAMEBUFFER, pass.colors, pass.depth);
      }
      this.#run(pass, surface);
    }
    if (pending) presentSurface(gl, pending);
  }

  #run(pass: Pass, surface: DriverSurface | undefined): void {
    const gl = this.#gl;
    const { scissor } = pass;
    // The context always has alpha, so an opaque surface is cleared to an alpha of 1 that no draw may change.
    const opaque = !!surface && !surface.alpha;
    this.#clear(pass, opaque);

    const viewport = this.#place(pass.viewport ?? this.#extent(pass, surface), surface);
    gl.viewport(viewport.x, viewport.y, viewport.width, viewport.height);
    if (scissor) {
      const { x, y, width, height } = this.#place(scissor, surface);
      gl.scissor(x, y, width, height);
      gl.enable(gl.SCISSOR_TEST);
    }
    enable(gl, gl.DEPTH_TEST, !!pass.depth);
    this.#draws.encode(pass, opaque);
    // Clears and resolves would obey the scissor.
    if (scissor) gl.disable(gl.SCISSOR_TEST);

    if (!surface) this.#store(pass);
  }

  /** Clears obey the write masks, so those are opened first. */
  #clear({ colors, depth }: Pass, opaque: boolean): void {
    const gl = this.#gl;
    for (let i = 0; i < colors.length; i++) {
      const { target, clear } = colors[i];
      if (!clear) continue;
      gl.colorMask(true, true, true, true);
      if (target.kind === 'texture' && (target as DriverTexture).descriptor.format.endsWith('uint')) {
        this.#clearIntegers.set(clear);
        gl.clearBufferuiv(gl.COLOR, i, this.#clearIntegers);
      } else {
        this.#clearFloats.set(clear);
        if (opaque) this.#clearFloats[3] = 1;
        gl.clearBufferfv(gl.COLOR, i, this.#clearFloats);
      }
    }

    let bits = 0;
    if (depth?.clear !== undefined) {
      gl.depthMask(true);
      gl.clearDepth(depth.clear);
      bits |= gl.DEPTH_BUFFER_BIT;
    }
    if (depth?.clearStencil !== undefined) {
      gl.stencilMask(0xff);
      gl.clearStencil(depth.clearStencil);
      bits |= gl.STENCIL_BUFFER_BIT;
    }
    if (bits) gl.clear(bits);
  }

  /** Resolves, and then discards what nothing reads, which saves a tiled GPU from writing it out to memory. */
  #store({ colors, depth }: Pass): void {
    const gl = this.#gl;
    for (let i = 0; i < colors.length; i++) {
      if (colors[i].resolve) this.#resolve(colors[i], gl.COLOR_ATTACHMENT0 + i);
    }
    for (let i = 0; i < colors.length; i++) {
      if (colors[i].discard) this.#discard(gl.COLOR_ATTACHMENT0 + i);
    }
    if (depth?.discard) this.#discard(depthAttachmentPoint(gl, depth));
  }

  #resolve({ resolve }: ColorAttachment, point: GLenum): void {
    const gl = this.#gl;
    const { width, height } = (resolve as DriverTexture).descriptor;
    this.#resolveTarget[0].target = resolve!;
    bindFramebuffer(gl, gl.DRAW_FRAMEBUFFER, this.#resolveTarget);
    gl.readBuffer(point);
    gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
  }

  #discard(point: GLenum): void {
    this.#discarded[0] = point;
    // A resolve takes the draw binding, but the pass's framebuffer keeps the read binding.
    this.#gl.invalidateFramebuffer(this.#gl.READ_FRAMEBUFFER, this.#discarded);
  }

  /** The whole of a pass's attachments. */
  #extent({ colors, depth }: Pass, surface: DriverSurface | undefined): Rectangle {
    const { target, mip = 0 } = colors.length ? colors[0] : depth!;
    const { width, height } = surface ? surface.canvas : (target as DriverTexture).descriptor;
    this.#whole.width = Math.max(width >> mip, 1);
    this.#whole.height = Math.max(height >> mip, 1);
    return this.#whole;
  }

  /** A rectangle in GL's terms. On a surface rows count from the bottom, as the policy in `pipelines.ts` explains. */
  #place(rectangle: Rectangle, surface: DriverSurface | undefined): Rectangle {
    if (!surface) return rectangle;
    const gl = this.#gl;
    // The browser may give a very large canvas a smaller drawing buffer.
    const scaleX = gl.drawingBufferWidth / gl.canvas.width;
    const scaleY = gl.drawingBufferHeight / gl.canvas.height;
    const placed = this.#onSurface;
    placed.x = Math.round(rectangle.x * scaleX);
    placed.y = Math.round((surface.canvas.height - rectangle.y - rectangle.height) * scaleY);
    placed.width = Math.round(rectangle.width * scaleX);
    placed.height = Math.round(rectangle.height * scaleY);
    return placed;
  }
}

function surfaceOf({ colors }: Pass): DriverSurface | undefined {
  return colors.length && colors[0].target.kind === 'surface' ? (colors[0].target as DriverSurface) : undefined;
}
