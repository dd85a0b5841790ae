import type { Draw, DrawRanges, Pass } from '../../src/backend';
import type { Binder, DriverBindings } from './bindings';
import { bindVertices } from './buffers';
import type { DriverPipeline } from './pipelines';
import { setBlend, setColorMask, setCull, setDepth, setStencil } from './state';

/** Firefox refuses a call that draws more vertices than this. It is a whole number of triangles. */
const MAX_VERTICES = 30_000_000;

/** Issues the draws of a pass, skipping the state that is already set. */
export class DrawEncoder {
  readonly #gl: WebGL2RenderingContext;
  readonly #binder: Binder;
  readonly #multiDraw: WEBGL_multi_draw | null;
  readonly #boundGroups: unknown[] = [];
  /** The lists that a multi-draw call takes and that ranges lack. */
  #byteOffsets = new Int32Array(0);
  #instanceCounts = new Int32Array(0);

  constructor(gl: WebGL2RenderingContext, binder: Binder) {
    this.#gl = gl;
    this.#binder = binder;
    this.#multiDraw = gl.getExtension('WEBGL_multi_draw');
  }

  encode({ draws, drawCount, stencilReference = 0 }: Pass, keepsAlpha: boolean): void {
    const gl = this.#gl;
    const groups = this.#boundGroups;
    let boundPipeline: DriverPipeline | undefined;
    let boundArray = null;

    for (let i = 0; i < drawCount; i++) {
      const draw = draws[i];
      const pipeline = draw.pipeline as DriverPipeline;
      const { descriptor } = pipeline;
      if (pipeline !== boundPipeline) {
        if (pipeline.program !== boundPipeline?.program) {
          if (!pipeline.program.use()) continue;
          // Where a group starts depends on the program's earlier groups.
          groups.fill(undefined);
        }
        const last = boundPipeline?.descriptor;
        if (pipeline.frontFace !== boundPipeline?.frontFace) gl.frontFace(pipeline.frontFace);
        setCull(gl, descriptor, last);
        setBlend(gl, descriptor, last);
        setColorMask(gl, keepsAlpha, descriptor, last);
        if (descriptor.depth) {
          setDepth(gl, descriptor.depth, last?.depth);
          setStencil(gl, stencilReference, descriptor.depth, last?.depth);
        }
        boundPipeline = pipeline;
      }

      for (let group = 0, block = 0, unit = 0; group < descriptor.bindingLayouts.length; group++) {
        const bindings = draw.bindings[group] as DriverBindings;
        if (bindings !== groups[group]) this.#binder.bind(bindings, block, unit);
        groups[group] = bindings;
        block += bindings.blocks.length;
        unit += bindings.textures.length;
      }
      boundArray = bindVertices(gl, pipeline.input, draw, boundArray);

      const { ranges } = draw;
      if (!ranges) drawRange(gl, draw, draw.first, draw.count);
      else if (this.#multiDraw) this.#drawRanges(this.#multiDraw, draw, ranges);
      else for (let at = 0; at < ranges.length; at++) drawRange(gl, draw, ranges.firsts[at], ranges.counts[at]);
    }
    if (boundArray) gl.bindVertexArray(null);
  }

  #drawRanges(multiDraw: WEBGL_multi_draw, draw: Draw, { firsts, counts, length }: DrawRanges): void {
    if (!length) return;
    const gl = this.#gl;
    if (this.#instanceCounts.length < length) {
      this.#instanceCounts = new Int32Array(2 * length);
      this.#byteOffsets = new Int32Array(2 * length);
    }
    const instances = this.#instanceCounts.fill(draw.instanceCount, 0, length);
    if (!draw.indexBuffer) {
      multiDraw.multiDrawArraysInstancedWEBGL(gl.TRIANGLES, firsts, 0, counts, 0, instances, 0, length);
      return;
    }
    const short = draw.indexFormat === 'uint16';
    const type = short ? gl.UNSIGNED_SHORT : gl.UNSIGNED_INT;
    const offsets = this.#byteOffsets;
    for (let i = 0; i < length; i++) offsets[i] = firsts[i] * (short ? 2 : 4);
    multiDraw.multiDrawElementsInstancedWEBGL(gl.TRIANGLES, counts, 0, type, offsets, 0, instances, 0, length);
  }
}

function drawRange(gl: WebGL2RenderingContext, draw: Draw, first: number, count: number): void {
  for (let done = 0; done < count; done += MAX_VERTICES) {
    drawOnce(gl, draw, first + done, Math.min(count - done, MAX_VERTICES));
  }
}

function drawOnce(gl: WebGL2RenderingContext, draw: Draw, first: number, count: number): void {
  const { indexBuffer, indexFormat, instanceCount } = draw;
  if (!indexBuffer) {
    gl.drawArraysInstanced(gl.TRIANGLES, first, count, instanceCount);
  } else if (indexFormat === 'uint16') {
    gl.drawElementsInstanced(gl.TRIANGLES, count, gl.UNSIGNED_SHORT, first * 2, instanceCount);
  } else {
    gl.drawElementsInstanced(gl.TRIANGLES, count, gl.UNSIGNED_INT, first * 4, instanceCount);
  }
}
