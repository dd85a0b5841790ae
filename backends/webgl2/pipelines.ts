import type { PipelineDescriptor, PipelineHandle } from '../../src/backend';
import type { VertexInput } from './buffers';
import { Program } from './shaders';

export interface DriverPipeline extends PipelineHandle {
  readonly program: Program;
  readonly key: string;
  readonly descriptor: PipelineDescriptor;
  readonly input: VertexInput;
  readonly frontFace: GLenum;
}

interface ClipControl {
  readonly UPPER_LEFT_EXT: GLenum;
  readonly ZERO_TO_ONE_EXT: GLenum;
  clipControlEXT(origin: GLenum, depth: GLenum): void;
}

/** WGSL has one precision, and some of these types have no default. */
const PRECISE_TYPES =
  'float int sampler2D sampler2DArray samplerCube sampler2DShadow sampler2DArrayShadow samplerCubeShadow ' +
  'usampler2D usampler2DArray usamplerCube';

/** Compiles pipelines, and holds the coordinate policy. */
export class Compiler {
  readonly #gl: WebGL2RenderingContext;
  readonly #running: () => boolean;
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
  constructor(gl: WebGL2RenderingContext, running: () => boolean) {
    const control = gl.getExtension('EXT_clip_control') as ClipControl | null;
    control?.clipControlEXT(control.UPPER_LEFT_EXT, control.ZERO_TO_ONE_EXT);
    const toClip = control ? 'p' : 'vec4(p.x, -p.y, 2.0 * p.z - p.w, p.w)';
    const precisions = PRECISE_TYPES.replace(/\w+/g, 'precision highp $&;');
    this.#prelude = `#version 300 es\n${precisions}\nvec4 toClip(vec4 p) { return ${toClip}; }\n#line 1\n`;
    this.#mirrored = !control;
    this.#gl = gl;
    this.#running = running;
  }

  create(descriptor: PipelineDescriptor): DriverPipeline {
    const gl = this.#gl;
    const { vertexShader, fragmentShader, bindingLayouts, vertexLayouts } = descriptor;
    const key = vertexShader + fragmentShader + JSON.stringify(bindingLayouts);
    const sources = [vertexShader, fragmentShader].map((source) => this.#prelude + source);
    const program = this.#programs.get(key) ?? new Program(gl, sources, bindingLayouts, this.#running);
    this.#programs.set(key, program);
    program.users++;

    const inputKey = JSON.stringify(vertexLayouts);
    const input = this.#inputs.get(inputKey) ?? { id: this.#inputs.size, layouts: vertexLayouts };
    this.#inputs.set(inputKey, input);

    const frontFace = (descriptor.frontFace === 'cw') === this.#mirrored ? gl.CCW : gl.CW;
    return { kind: 'pipeline', program, key, descriptor, input, frontFace, compiled: program.compiled };
  }

  release({ program, key }: DriverPipeline): void {
    if (--program.users) return;
    this.#programs.delete(key);
    program.delete();
  }
}
