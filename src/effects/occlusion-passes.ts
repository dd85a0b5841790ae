import applyGlsl from '../../shaders-glsl/occlusion/apply.glsl';
import blurGlsl from '../../shaders-glsl/occlusion/blur.glsl';
import horizonsGlsl from '../../shaders-glsl/occlusion/horizons.glsl';
import spaceGlsl from '../../shaders-glsl/occlusion/view-space.glsl';
import applyWgsl from '../../shaders-wgsl/occlusion/apply.wgsl';
import blurWgsl from '../../shaders-wgsl/occlusion/blur.wgsl';
import horizonsWgsl from '../../shaders-wgsl/occlusion/horizons.wgsl';
import spaceWgsl from '../../shaders-wgsl/occlusion/view-space.wgsl';
import type { LightingContext, LightingPlugin, LightingShader } from '../frame/lighting/lighting-plugin';
import { PACKED_DEPTH, ViewGeometry } from '../frame/parts/view-geometry';
import { FrameTexture } from '../frame/passes/frame-texture';
import { FullscreenPass } from '../frame/passes/fullscreen-pass';
import type { PassList } from '../frame/passes/pass-list';
import type { ViewUniforms } from '../frame/view-uniforms';
import type { Bindings } from '../gpu/bindings';
import type { FullscreenShader } from '../gpu/fullscreen-draw';
import type { Gpu } from '../gpu/gpu';
import { unproject } from '../math/projection';
import { textureSlot, type Step } from '../shading/program';
import { defineStruct } from '../shading/struct';

/** Every device takes a texture of this size. A larger view shares each value among its pixels. */
const LONGEST_SIDE = 2048;

/** `toViewX` and `toViewY` take a pixel, with a third coordinate of 1, to the view's space at a depth of 1. */
const SETTINGS = defineStruct('Occlusion', {
  worldToView: 'mat4',
  toViewX: 'vec3',
  radius: 'float',
  toViewY: 'vec3',
  strength: 'float',
  isPerspective: 'float',
});
type Field = keyof typeof SETTINGS.fields;

const VIEW_SPACE: Step = { wgsl: spaceWgsl, glsl: spaceGlsl, uses: [PACKED_DEPTH] };

function shaderFor(label: string, source: string, step: Step): FullscreenShader<Field> {
  const textures = [textureSlot(source, 'float'), textureSlot('normals', 'float')];
  return { label, settings: SETTINGS, textures, inputs: 2, steps: [VIEW_SPACE, step] };
}

const HORIZONS = shaderFor('Occlusion', 'depths', {
  call: 'findOcclusion',
  wgsl: horizonsWgsl,
  glsl: horizonsGlsl,
  constants: { SLICES: { int: 2 }, STEPS: { int: 8 } },
});
const BLUR = shaderFor('Occlusion blur', 'noisy', { call: 'blurOcclusion', wgsl: blurWgsl, glsl: blurGlsl });

const SHADER: LightingShader = {
  slots: [textureSlot('ambientOcclusion', 'float')],
  occlusion: { call: 'applyAmbientOcclusion', wgsl: applyWgsl, glsl: applyGlsl, uses: [PACKED_DEPTH] },
};

const point = new Float64Array(3);

/** What lies outside a crop may still occlude what is in it, and the tiles of a capture must fit together. */
class WholeGeometry extends ViewGeometry {
  protected override get longestSide(): number {
    return LONGEST_SIDE;
  }
}

/** Works out one view's ambient occlusion, and hands it to its lit materials. Each texel is a depth and a value. */
export class OcclusionPasses implements LightingPlugin {
  readonly shader = SHADER;
  readonly reads: readonly FrameTexture[];
  radius = 1;
  strength = 1;
  readonly #noisy: FrameTexture;
  readonly #horizons: FullscreenPass<Field>;
  readonly #blur: FullscreenPass<Field>;

  constructor(gpu: Gpu) {
    this.reads = [new FrameTexture(gpu, 'Occlusion')];
    this.#noisy = new FrameTexture(gpu, 'Noisy occlusion');
    this.#horizons = new FullscreenPass(gpu, 'effect', HORIZONS);
    this.#blur = new FullscreenPass(gpu, 'effect', BLUR).read(0, this.#noisy);
  }

  addPasses(passes: PassList, { view, parts }: LightingContext): void {
    const { full } = parts.target;
    const isWhole = view.width === full.width && view.height === full.height;
    const fits = isWhole && Math.max(full.width, full.height) <= LONGEST_SIDE;
    const { depths, normals } = parts.use(fits ? ViewGeometry : WholeGeometry);
    const { width, height } = depths;
    this.#writeSettings(view, width, height);
    this.#horizons.read(0, depths).read(1, normals);
    passes.add(this.#horizons.write(this.#noisy.describe('rgba8unorm', width, height)));
    passes.add(this.#blur.read(1, normals).write(this.reads[0].describe('rgba8unorm', width, height)));
  }

  bind(bindings: Bindings, first: number): void {
    bindings.setTexture(first, this.reads[0].texture);
  }

  release(): void {
    for (const part of [this.#noisy, this.#horizons, this.#blur, ...this.reads]) part.release();
  }

  #writeSettings(view: ViewUniforms, width: number, height: number): void {
    const { data, offsets } = this.#horizons.draw.settings;
    // The top left corner comes first, and the steps from one pixel to the next are measured from it.
    for (let i = 2; i >= 0; i--) {
      unproject(point, view.wholeProjection, i ? -1 : 1, i === 1 ? -1 : 1, 1);
      const pixels = i ? height : width;
      data[offsets.toViewX + i] = i === 2 ? point[0] : (point[0] - data[offsets.toViewX + 2]) / pixels;
      data[offsets.toViewY + i] = i === 2 ? point[1] : (point[1] - data[offsets.toViewY + 2]) / pixels;
    }
    data.set(view.fromOrigin(view.worldToView), offsets.worldToView);
    data[offsets.radius] = this.radius;
    data[offsets.strength] = this.strength;
    data[offsets.isPerspective] = view.isParallel ? 0 : 1;
    this.#blur.draw.settings.data.set(data);
  }
}
