import type { BindingLayout, PipelineFailure } from '../../src/backend';
import { until } from './fences';

const STAGES = ['vertex', 'fragment'] as const;

/**
 * Two linked shaders, shared by the pipelines that differ only in fixed-function state. Any question about a program
 * stalls the page until it is linked, so none is asked until the browser is done or a draw can't wait. twgl's helpers
 * either ask at once or hold the program back.
 */
export class Program {
  users = 0;
  readonly compiled: Promise<PipelineFailure | undefined>;

  readonly #gl: WebGL2RenderingContext;
  readonly #raw: WebGLProgram;
  readonly #layouts: readonly BindingLayout[];
  /** Kept only until the outcome is known. */
  readonly #shaders: WebGLShader[];
  #failure: PipelineFailure | undefined;

  constructor(
    gl: WebGL2RenderingContext,
    sources: string[],
    layouts: readonly BindingLayout[],
    parallel: KHR_parallel_shader_compile | null,
    running: () => boolean,
  ) {
    const raw = gl.createProgram();
    this.#raw = raw;
    this.#gl = gl;
    this.#layouts = layouts;
    this.#shaders = sources.map((source, stage) => {
      const shader = gl.createShader(stage ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER)!;
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(raw, shader);
      return shader;
    });
    gl.linkProgram(raw);

    const pending = (): boolean => running() && this.#shaders.length > 0;
    const isDone = (): boolean =>
      !pending() || !parallel || !!gl.getProgramParameter(raw, parallel.COMPLETION_STATUS_KHR);
    this.compiled = until(isDone).then(() => {
      if (pending()) this.#settle();
      return running() ? this.#failure : undefined;
    });
  }

  /** Makes this the current program, unless it has failed. */
  use(): boolean {
    if (this.#shaders.length) this.#settle();
    if (!this.#failure) this.#gl.useProgram(this.#raw);
    return !this.#failure;
  }

  delete(): void {
    this.#dropShaders();
    // The program in use would outlive `deleteProgram`.
    this.#gl.useProgram(null);
    this.#gl.deleteProgram(this.#raw);
  }

  #settle(): void {
    if (this.#gl.getProgramParameter(this.#raw, this.#gl.LINK_STATUS)) this.#assignSlots();
    else this.#failure = this.#describeFailure();
    this.#dropShaders();
  }

  /** A shader lives on while it is attached, and goes with its program. */
  #dropShaders(): void {
    for (const shader of this.#shaders.splice(0)) this.#gl.deleteShader(shader);
  }

  /** Numbers blocks and textures in the order of their slots, through all groups. */
  #assignSlots(): void {
    const gl = this.#gl;
    const raw = this.#raw;
    let block = 0;
    let unit = 0;
    gl.useProgram(raw);
    for (const { kind, name } of this.#layouts.flat()) {
      if (kind === 'texture') {
        gl.uniform1i(gl.getUniformLocation(raw, name), unit++);
        continue;
      }
      const index = gl.getUniformBlockIndex(raw, `${name}Block`);
      if (index !== gl.INVALID_INDEX) gl.uniformBlockBinding(raw, index, block);
      block++;
    }
  }

  #describeFailure(): PipelineFailure {
    const gl = this.#gl;
    const stage = this.#shaders.findIndex((shader) => !gl.getShaderParameter(shader, gl.COMPILE_STATUS));
    if (stage < 0) return { message: gl.getProgramInfoLog(this.#raw) ?? '' };
    const log = gl.getShaderInfoLog(this.#shaders[stage]) ?? '';
    const [, line, message = log] = /ERROR: \d+:(\d+): (.*)/.exec(log) ?? [];
    return { message, stage: STAGES[stage], line: Number(line) || undefined };
  }
}
