import glsl from '../../shaders-glsl/environment/skybox.glsl';
import wgsl from '../../shaders-wgsl/environment/skybox.wgsl';
import { memoize } from '../base/memoize';
import type { DrawContext } from '../frame/batching/draw-context';
import { forPass, type PassSetup } from '../frame/batching/pass-setup';
import type { ViewUniforms } from '../frame/view-uniforms';
import { Bindings } from '../gpu/bindings';
import { blankDraw } from '../gpu/draw-list';
import type { Gpu } from '../gpu/gpu';
import type { Pipeline } from '../gpu/pipeline-cache';
import { SMOOTH } from '../gpu/smooth-sampler';
import { UniformBuffer } from '../gpu/uniform-buffer';
import { unproject } from '../math/projection';
import { FULLSCREEN_TRIANGLE, MAX_LIGHT } from '../shading/common-steps';
import { textureSlot, uniformSlot, type Program } from '../shading/program';
import { defineStruct } from '../shading/struct';
import type { Environment } from './environment';
import { copyEnvironment, PANORAMA_SAMPLER, READ_MAPS } from './environment-copy';

const SKY = defineStruct('Sky', {
  corner: 'vec3',
  gain: 'float',
  across: 'vec3',
  blur: 'float',
  down: 'vec3',
  level: 'float',
});

const SLOTS = [uniformSlot('sky', SKY), textureSlot('panorama'), textureSlot('radiance', 'color', 'cube')];

const SKYBOX: Program = {
  label: 'Skybox',
  buffers: [],
  groups: [SLOTS],
  varyings: { v_uv: 'vec2' },
  vertex: [FULLSCREEN_TRIANGLE],
  fragment: [READ_MAPS, { call: 'drawSky', wgsl, glsl, constants: { MAX_LIGHT } }],
};

const skyRecipe = memoize((setup: PassSetup) => forPass(setup, SKYBOX, { test: false, write: false }));

/** A parallel projection would see one point of the sky, so it gets a field of view of 60°. */
const PARALLEL_ZOOM = Math.sqrt(3);

const point = new Float64Array(3);

/** One skybox as one view draws it. */
export class SkyDraw {
  readonly #uniforms: UniformBuffer<keyof typeof SKY.fields>;
  readonly #bindings: Bindings;
  readonly #draw = { ...blankDraw(), count: 3 };
  #setup: PassSetup | undefined;
  #pipeline!: Pipeline;

  constructor(gpu: Gpu) {
    this.#uniforms = new UniformBuffer(gpu, SKY);
    this.#bindings = new Bindings(gpu, 'Skybox', SLOTS);
  }

  add(context: DrawContext, environment: Environment, blur: number, intensity: number): void {
    const { gpu, setup, view } = context;
    const { data, offsets } = this.#uniforms;
    const { panorama, radiance, scale } = copyEnvironment(gpu, environment, context.content.tier);
    if (setup !== this.#setup) this.#pipeline = gpu.pipelines.get(skyRecipe(setup));
    this.#setup = setup;

    this.#aim(view, environment);
    const { down } = offsets;
    const radiansPerPixel = Math.sqrt(data[down] ** 2 + data[down + 1] ** 2 + data[down + 2] ** 2) / view.height;
    data[offsets.level] = Math.max(Math.log2((radiansPerPixel * panorama.height) / Math.PI), 0);
    data[offsets.blur] = blur;
    data[offsets.gain] = intensity * environment.intensity * scale * view.lightScale;

    this.#bindings.setBuffer(0, this.#uniforms.upload());
    this.#bindings.setTexture(1, panorama, PANORAMA_SAMPLER);
    this.#bindings.setTexture(2, radiance, SMOOTH);
    this.#draw.pipeline = this.#pipeline.handle;
    this.#draw.bindings[0] = this.#bindings.handle;
    context.draws.add(this.#draw);
  }

  release(): void {
    this.#bindings.release();
    this.#uniforms.release();
  }

  /** Writes the directions of the view's corner and edges, in the environment's space. */
  #aim({ worldToView: view, projection, wholeProjection, isParallel }: ViewUniforms, environment: Environment): void {
    const { data, offsets } = this.#uniforms;
    const spread = isParallel ? wholeProjection[5] / PARALLEL_ZOOM : 1;
    unproject(point, projection, -1, 1, 1);
    const width = 2 / projection[0], height = 2 / projection[5];
    for (let i = 0; i < 3; i++) {
      const right = view[4 * i] * spread;
      const up = view[4 * i + 1] * spread;
      data[offsets.corner + i] = right * point[0] + up * point[1] - view[4 * i + 2];
      data[offsets.across + i] = right * width;
      data[offsets.down + i] = ((right * projection[4]) / projection[0] - up) * height;
    }
    const cos = Math.cos(environment.rotation);
    const sin = Math.sin(environment.rotation);
    for (let at = offsets.corner; at <= offsets.down; at += 4) {
      const x = data[at];
      data[at] = cos * x - sin * data[at + 2];
      data[at + 2] = sin * x + cos * data[at + 2];
    }
  }
}
