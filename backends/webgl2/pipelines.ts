import { createProgram } from 'twgl.js';
import type { BindingLayout, PipelineDescriptor, PipelineFailure, PipelineHandle } from '../../src/backend';
import type { VertexInput } from './buffers';

export interface DriverPipeline extends PipelineHandle {
  readonly program: Program;
  readonly descriptor: PipelineDescriptor;
  readonly input: VertexInput;
  readonly frontFace: GLenum;
}

/** Shared by the pipelines that differ only in fixed-function state. */
interface Program {
  readonly key: string;
  /** Missing where it failed. */
  readonly raw: WebGLProgram | undefined;
  readonly failure: PipelineFailure | undefined;
  users: number;
}

interface ClipControl {
  readonly UPPER_LEFT_EXT: GLenum;
  readonly ZERO_TO_ONE_EXT: GLenum;
  clipControlEXT(origin: GLenum, depth: GLenum): void;
}

const STAGES = ['vertex', 'fragment'] as const;

/** WGSL has one precision, and some of these types have no default. */
const PRECISE_TYPES =
  'float int sampler2D sampler2DArray samplerCube sampler2DShadow sampler2DArrayShadow samplerCubeShadow ' +
  'usampler2D usampler2DArray usamplerCube';

/** Compiles pipelines, and holds the coordinate policy. */
export class Compiler {
  readonly #gl: WebGL2RenderingContext;
  readonly #programs = new Map<string, Program>();
  readonly #inputs = new Map<string, VertexInput>();
  readonly #prelude: string;
  readonly #mirrored: boolean;

  /**
   * The coordinate policy. WebGPU puts the top of clip space in row 0 and clips depth to 0..1; GL puts the bottom there
   * and clips to −1..1. This driver follows WebGPU, so that textures, viewports, `gl_FragCoord`, derivatives, sample
   * positions and read-back agree with no flips of their own. To GL every picture is then upside down, so all drawing
   * is off screen, and `present` flips once.
   *
   * `EXT_clip_control` does this exactly. Without it `toClip` negates y and stretches depth, which costs a little
   * precision and mirrors every triangle, so that the front face has to be mirrored too.
   */
  constructor(gl: WebGL2RenderingContext) {
    const control = gl.getExtension('EXT_clip_control') as ClipControl | null;
    control?.clipControlEXT(control.UPPER_LEFT_EXT, control.ZERO_TO_ONE_EXT);
    const toClip = control ? 'p' : 'vec4(p.x, -p.y, 2.0 * p.z - p.w, p.w)';
    const precisions = PRECISE_TYPES.replace(/\w+/g, 'precision highp $&;');
    this.#prelude = `#version 300 es\n${precisions}\nvec4 toClip(vec4 p) { return ${toClip}; }\n#line 1\n`;
    this.#mirrored = !control;
    this.#gl = gl;
  }

  create(descriptor: PipelineDescriptor): DriverPipeline {
    const gl = this.#gl;
    const { vertexShader, fragmentShader, bindingLayouts, vertexLayouts } = descriptor;
    const key = vertexShader + fragmentShader + JSON.stringify(bindingLayouts);
    const program = this.#programs.get(key) ?? this.#link(key, [vertexShader, fragmentShader], bindingLayouts);
    this.#programs.set(key, program);
    program.users++;

    const inputKey = JSON.stringify(vertexLayouts);
    const input = this.#inputs.get(inputKey) ?? { id: this.#inputs.size, layouts: vertexLayouts };
    this.#inputs.set(inputKey, input);

    const frontFace = (descriptor.frontFace === 'cw') === this.#mirrored ? gl.CCW : gl.CW;
    return { kind: 'pipeline', program, descriptor, input, frontFace, compiled: Promise.resolve(program.failure) };
  }

  release({ program }: DriverPipeline): void {
    if (--program.users) return;
    this.#programs.delete(program.key);
    if (program.raw) this.#gl.deleteProgram(program.raw);
  }

  #link(key: string, sources: string[], layouts: readonly BindingLayout[]): Program {
    const gl = this.#gl;
    const shaders = sources.map((source, stage) => {
      const shader = gl.createShader(stage ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER)!;
      gl.shaderSource(shader, this.#prelude + source);
      gl.compileShader(shader);
      return shader;
    });
    let log = '';
    const raw = createProgram(gl, shaders, (message) => (log += message)) as WebGLProgram | undefined;
    if (raw) assignSlots(gl, raw, layouts);
    const failure = raw || gl.isContextLost() ? undefined : describeFailure(gl, shaders, log);
    // A shader lives on while it is attached, and goes with its program.
    for (const shader of shaders) gl.deleteShader(shader);
    return { key, raw, failure, users: 0 };
  }
}

/** Numbers blocks and textures in the order of their slots, through all groups. */
function assignSlots(gl: WebGL2RenderingContext, program: WebGLProgram, layouts: readonly BindingLayout[]): void {
  let block = 0;
  let unit = 0;
  gl.useProgram(program);
  for (const { kind, name } of layouts.flat()) {
    if (kind === 'texture') {
      gl.uniform1i(gl.getUniformLocation(program, name), unit++);
      continue;
    }
    const index = gl.getUniformBlockIndex(program, `${name}Block`);
    if (index !== gl.INVALID_INDEX) gl.uniformBlockBinding(program, index, block);
    block++;
  }
  // The program in use outlives `deleteProgram`.
  gl.useProgram(null);
}

function describeFailure(gl: WebGL2RenderingContext, shaders: WebGLShader[], linkLog: string): PipelineFailure {
  const stage = shaders.findIndex((shader) => !gl.getShaderParameter(shader, gl.COMPILE_STATUS));
  if (stage < 0) return { message: linkLog };
  const log = gl.getShaderInfoLog(shaders[stage]) ?? '';
  const [, line, message = log] = /ERROR: \d+:(\d+): (.*)/.exec(log) ?? [];
  return { message, stage: STAGES[stage], line: Number(line) || undefined };
}
