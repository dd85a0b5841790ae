import type { PipelineDescriptor, PipelineHandle } from '../../src/backend';
import type { VertexInput } from './buffers';
import { createVertexInput } from './buffers';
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
  'float int sampler2D sampler2DArray samplerCube sampler3D sampler2DShadow sampler2DArrayShadow samplerCubeShadow ' +
  'usampler2D usampler2DArray usamplerCube usampler3D';

/** Compiles pipelines, and holds the coordinate policy. */
export class Compiler {
  readonly #gl: WebGL2RenderingContext;
  readonly #running: () => boolean;
  readonly #programs = new Map<string, Program>();
  readonly #inputs = new Map<string, VertexInput>();
  readonly #hasClipControl: boolean;
  readonly #parallel: KHR_parallel_shader_compile | null;

  /**
   * The coordinate policy. WebGPU puts the top of clip space in row 0 and clips depth to 0..1; GL puts the bottom there
   * and clips to −1..1. This driver follows WebGPU, so that textures, viewports, `gl_FragCoord`, derivatives, sample
   * positions and read-back agree with no flips of their own. To GL every texture then holds its picture upside down.
   * A canvas shows GL's row 0 at the bottom, so pipelines that draw to a surface keep GL's way up.
   *
   * `EXT_clip_control` turns every pass over and sets the range of depth. Without it `toClip` stretches depth, which
   * costs precision. Where the context's way up is not the one wanted, `toClip` negates y. That mirrors every triangle,
   * so the front face is mirrored too.
   */
  constructor(gl: WebGL2RenderingContext, running: () => boolean) {
    const control = gl.getExtension('EXT_clip_control') as ClipControl | null;
    control?.clipControlEXT(control.UPPER_LEFT_EXT, control.ZERO_TO_ONE_EXT);
    this.#hasClipControl = !!control;
    this.#parallel = gl.getExtension('KHR_parallel_shader_compile');
    this.#gl = gl;
    this.#running = running;
  }

  create(descriptor: PipelineDescriptor): DriverPipeline {
    const gl = this.#gl;
    const { vertexShader, fragmentShader, bindingLayouts, vertexLayouts, colorFormats } = descriptor;
    const toSurface = colorFormats[0] === 'canvas';
    const mirrored = toSurface === this.#hasClipControl;
    const prelude = this.#prelude(mirrored);
    const sources = [prelude + vertexShader, prelude + fragmentShader];
    const key = sources.join('') + JSON.stringify(bindingLayouts);
    const program = this.#programs.get(key) ?? new Program(gl, sources, bindingLayouts, this.#parallel, this.#running);
    this.#programs.set(key, program);
    program.users++;

    const inputKey = JSON.stringify(vertexLayouts);
    const input = this.#inputs.get(inputKey) ?? createVertexInput(this.#inputs.size, vertexLayouts);
    this.#inputs.set(inputKey, input);

    const frontFace = (descriptor.frontFace === 'cw') === mirrored ? gl.CCW : gl.CW;
    return { kind: 'pipeline', program, key, descriptor, input, frontFace, compiled: program.compiled };
  }

  release({ program, key }: DriverPipeline): void {
    if (--program.users) return;
    this.#programs.delete(key);
    program.delete();
  }

  #prelude(mirrored: boolean): string {
    const precisions = PRECISE_TYPES.replace(/\w+/g, 'precision highp $&;');
    const y = mirrored ? '-p.y' : 'p.y';
    const z = this.#hasClipControl ? 'p.z' : '2.0 * p.z - p.w';
    return `#version 300 es\n${precisions}\nvec4 toClip(vec4 p) { return vec4(p.x, ${y}, ${z}, p.w); }\n#line 1\n`;
  }
}
