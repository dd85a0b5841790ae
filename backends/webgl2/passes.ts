import type { Pass, PipelineDescriptor } from '../../src/backend';
import type { Binder, DriverBindings } from './bindings';
import { bindVertices } from './buffers';
import type { DriverPipeline } from './pipelines';
import type { DriverTexture } from './textures';
import { bindFramebuffer } from './textures';

/**
 * Turns passes into GL calls, skipping the state that is already set. It trusts nothing from before the submit, since
 * uploads move bindings and another backend may share the context.
 */
export class PassEncoder {
  readonly #gl: WebGL2RenderingContext;
  readonly #binder: Binder;
  readonly #clearValue = new Float32Array(4);
  readonly #farthest = [1];
  readonly #attachments: GLenum[];
  readonly #boundGroups: unknown[] = [];

  constructor(gl: WebGL2RenderingContext, binder: Binder) {
    this.#gl = gl;
    this.#binder = binder;
    this.#attachments = [gl.COLOR_ATTACHMENT0, gl.DEPTH_ATTACHMENT];
  }

  submit(passes: readonly Pass[], count: number): void {
    this.#binder.forget();
    for (let i = 0; i < count; i++) {
      const pass = passes[i];
      this.#begin(pass);
      this.#draw(pass);
      if (pass.resolve) this.#resolve(pass.resolve as DriverTexture);
    }
  }

  #begin({ color, clearColor, depth, viewport }: Pass): void {
    const gl = this.#gl;
    bindFramebuffer(gl, gl.FRAMEBUFFER, color, depth);
    if (viewport) {
      gl.viewport(viewport.x, viewport.y, viewport.width, viewport.height);
    } else {
      const { texture, mip = 0 } = (color ?? depth)!;
      const { width, height } = (texture as DriverTexture).descriptor;
      gl.viewport(0, 0, width >> mip || 1, height >> mip || 1);
    }
    if (color && clearColor) {
      this.#clearValue.set(clearColor);
      gl.clearBufferfv(gl.COLOR, 0, this.#clearValue);
    }
    enable(gl, gl.DEPTH_TEST, depth);
    if (depth) {
      // Clears obey the write mask.
      gl.depthMask(true);
      gl.clearBufferfv(gl.DEPTH, 0, this.#farthest);
    }
  }

  #draw({ draws, drawCount }: Pass): void {
    const gl = this.#gl;
    const groups = this.#boundGroups;
    let boundPipeline: DriverPipeline | undefined;
    let boundArray = null;

    for (let i = 0; i < drawCount; i++) {
      const draw = draws[i];
      const pipeline = draw.pipeline as DriverPipeline;
      if (pipeline !== boundPipeline) {
        if (pipeline.program !== boundPipeline?.program) {
          if (!pipeline.program.use()) continue;
          // Where a group starts depends on the program's earlier groups.
          groups.fill(undefined);
        }
        if (pipeline.frontFace !== boundPipeline?.frontFace) gl.frontFace(pipeline.frontFace);
        setState(gl, pipeline.descriptor, boundPipeline?.descriptor);
        boundPipeline = pipeline;
      }

      for (let group = 0, block = 0, unit = 0; group < pipeline.descriptor.bindingLayouts.length; group++) {
        const bindings = draw.bindings[group] as DriverBindings;
        if (bindings !== groups[group]) this.#binder.bind((groups[group] = bindings), block, unit);
        block += bindings.blocks.length;
        unit += bindings.textures.length;
      }
      boundArray = bindVertices(gl, pipeline.input, draw, boundArray);

      const { first, count, instanceCount } = draw;
      if (!draw.indexBuffer) gl.drawArraysInstanced(gl.TRIANGLES, first, count, instanceCount);
      else if (draw.indexFormat === 'uint16') {
        gl.drawElementsInstanced(gl.TRIANGLES, count, gl.UNSIGNED_SHORT, first * 2, instanceCount);
      } else gl.drawElementsInstanced(gl.TRIANGLES, count, gl.UNSIGNED_INT, first * 4, instanceCount);
    }
    if (boundArray) gl.bindVertexArray(null);
  }

  #resolve(target: DriverTexture): void {
    const gl = this.#gl;
    const { width, height } = target.descriptor;
    bindFramebuffer(gl, gl.DRAW_FRAMEBUFFER, target.whole);
    gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
    // Saves a tiled GPU from writing the samples out to memory.
    gl.invalidateFramebuffer(gl.READ_FRAMEBUFFER, this.#attachments);
  }
}

/** Sets what differs from the pipeline before, or everything where there was none. */
function setState(gl: WebGL2RenderingContext, next: PipelineDescriptor, last: PipelineDescriptor | undefined): void {
  const { cull, blend, depth } = next;
  if (cull !== last?.cull) enable(gl, gl.CULL_FACE, cull === 'back');
  if (!last || blend !== last.blend) {
    enable(gl, gl.BLEND, blend);
    const over = gl.ONE_MINUS_SRC_ALPHA;
    if (blend) gl.blendFuncSeparate(gl.ONE, blend === 'add' ? gl.ONE : over, gl.ONE, over);
  }
  if (!depth) return;
  const { compare, write, slopeBias } = depth;
  if (compare !== last?.depth?.compare) gl.depthFunc(compare === 'always' ? gl.ALWAYS : gl.LEQUAL);
  if (write !== last?.depth?.write) gl.depthMask(write);
  if (!last || slopeBias !== last.depth?.slopeBias) {
    enable(gl, gl.POLYGON_OFFSET_FILL, slopeBias);
    if (slopeBias) gl.polygonOffset(slopeBias, 0);
  }
}

function enable(gl: WebGL2RenderingContext, capability: GLenum, on: unknown): void {
  if (on) gl.enable(capability);
  else gl.disable(capability);
}
