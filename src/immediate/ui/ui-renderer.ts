import plainFragmentGlsl from '../../../shaders-glsl/ui/plain-fragment.glsl';
import plainVertexGlsl from '../../../shaders-glsl/ui/plain-vertex.glsl';
import rectGlsl from '../../../shaders-glsl/ui/rect.glsl';
import styledFragmentGlsl from '../../../shaders-glsl/ui/styled-fragment.glsl';
import styledVertexGlsl from '../../../shaders-glsl/ui/styled-vertex.glsl';
import plainFragmentWgsl from '../../../shaders-wgsl/ui/plain-fragment.wgsl';
import plainVertexWgsl from '../../../shaders-wgsl/ui/plain-vertex.wgsl';
import rectWgsl from '../../../shaders-wgsl/ui/rect.wgsl';
import styledFragmentWgsl from '../../../shaders-wgsl/ui/styled-fragment.wgsl';
import styledVertexWgsl from '../../../shaders-wgsl/ui/styled-vertex.wgsl';
import type { Draw } from '../../backend/pass';
import { memoize } from '../../base/memoize';
import type { ScreenContext } from '../../frame/overlay';
import { Bindings } from '../../gpu/bindings';
import { blankDraw, type DrawList } from '../../gpu/draw-list';
import { fullscreenSlots, type FullscreenShader } from '../../gpu/fullscreen-draw';
import type { Gpu } from '../../gpu/gpu';
import type { PipelineRecipe } from '../../gpu/pipeline-cache';
import { TransientCache } from '../../gpu/transient-cache';
import { UniformBuffer } from '../../gpu/uniform-buffer';
import { textureSlot, uniformSlot, type Step } from '../../shading/program';
import { defineStruct } from '../../shading/struct';
import { ImageSets, imageSlots } from '../quads/images';
import { addQuads, indexQuads, QUAD_VERTEX } from '../quads/quad-draws';
import { QUAD_RECORDS, RecordTexture } from '../quads/records';
import { FILL_RECT, IMAGES, OUTLINE_RECT, RECT_FLAT_VARYINGS, RECT_STYLE, RECT_VARYINGS } from '../quads/rect-shading';
import { FADED_OFF_GRID, STYLE_LENGTH } from '../quads/rect-style';
import { ShaderBindings } from './rect-shader';
import { UiBatches, type Batch } from './ui-batches';
import { RECT_LENGTH, type UiFrame } from './ui-frame';

/** `size` is in device pixels. */
const SCREEN = /* @__PURE__ */ defineStruct('UiScreen', { size: 'vec2', pixelRatio: 'float' });

const LOAD_RECT: Step = {
  call: 'loadUiRect',
  wgsl: rectWgsl,
  glsl: rectGlsl,
  uses: [QUAD_RECORDS],
  constants: { RECT_TEXELS: { uint: RECT_LENGTH / 4 }, STYLE_TEXELS: { uint: STYLE_LENGTH / 4 } },
};
const PLACE_PLAIN: Step = { call: 'placePlainRect', wgsl: plainVertexWgsl, glsl: plainVertexGlsl };
const FILL_PLAIN: Step = { call: 'fillPlainRect', wgsl: plainFragmentWgsl, glsl: plainFragmentGlsl, uses: [IMAGES] };
const PLACE_STYLED: Step = {
  call: 'placeStyledRect',
  wgsl: styledVertexWgsl,
  glsl: styledVertexGlsl,
  uses: [RECT_STYLE],
  constants: { FADED_OFF_GRID },
};
const CLIP: Step = { call: 'clipRect', wgsl: styledFragmentWgsl, glsl: styledFragmentGlsl };

const SCREEN_SLOTS = [
  uniformSlot('uiScreen', SCREEN),
  textureSlot('quadRecords', 'uint'),
  textureSlot('styleRecords', 'uint'),
];

/** For frames with only upright rects of one colour or one whole texture: far less work for each pixel. */
const PLAIN_RECIPE: PipelineRecipe = {
  label: 'Plain UI',
  constants: { IN_WORLD: false },
  buffers: [QUAD_VERTEX],
  groups: [SCREEN_SLOTS, imageSlots()],
  varyings: { v_uv: 'vec2' },
  flatVaryings: { v_color: 'vec4', v_slot: 'float' },
  vertex: [LOAD_RECT, PLACE_PLAIN],
  fragment: [FILL_PLAIN],
  colorFormat: 'rgba8unorm',
  blend: 'over',
};

const STYLED_RECIPE: PipelineRecipe = {
  ...PLAIN_RECIPE,
  label: 'UI',
  varyings: RECT_VARYINGS,
  flatVaryings: { ...RECT_FLAT_VARYINGS, v_clip: 'vec4' },
  vertex: [LOAD_RECT, PLACE_STYLED],
  fragment: [FILL_RECT, OUTLINE_RECT, CLIP],
};

/** The shader's steps read `rectUv`, `rectPosition` and `rectSize`, and alter `rectColor`. */
const customRecipe = memoize((shader: FullscreenShader): PipelineRecipe => ({
  ...STYLED_RECIPE,
  label: shader.label,
  owner: shader.owner,
  groups: [...STYLED_RECIPE.groups, fullscreenSlots(shader)],
  fragment: [FILL_RECT, ...shader.steps, OUTLINE_RECT, CLIP],
}));

/** Makes the draws of UI frames on one device. */
export class UiRenderer {
  readonly #gpu: Gpu;
  readonly #planner = new UiBatches();
  readonly #draws: Draw[] = [];
  readonly #screen: UniformBuffer<keyof typeof SCREEN.fields>;
  readonly #quads: RecordTexture;
  readonly #styles: RecordTexture;
  readonly #bindings: Bindings;
  readonly #imageSets: ImageSets;
  readonly #shaderUses: TransientCache;

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
    this.#screen = new UniformBuffer(gpu, SCREEN);
    this.#quads = new RecordTexture(gpu, 'UI rects');
    this.#styles = new RecordTexture(gpu, 'Styled UI rects');
    this.#bindings = new Bindings(gpu, 'UI', SCREEN_SLOTS);
    this.#imageSets = new ImageSets(gpu);
    this.#shaderUses = new TransientCache(gpu);
  }

  add({ width, height, pixelRatio, draws, faults }: ScreenContext, frame: UiFrame): void {
    const planner = this.#planner;
    const { data, offsets } = this.#screen;
    data[offsets.size] = width;
    data[offsets.size + 1] = height;
    data[offsets.pixelRatio] = pixelRatio;
    this.#bindings.setBuffer(0, this.#screen.upload());
    this.#bindings.setTexture(1, this.#quads.upload(planner.plan(frame, width, height, pixelRatio)));
    this.#bindings.setTexture(2, this.#styles.upload(frame.styles));
    this.#imageSets.bind(frame.images, faults);

    for (let i = 0; i < planner.count; i++) {
      try {
        this.#addBatch(draws, frame, planner.batches[i], (this.#draws[i] ??= blankDraw()));
      } catch (error) {
        faults.report(error);
      }
    }
    this.#shaderUses.sweep();
  }

  release(): void {
    const parts = [this.#screen, this.#quads, this.#styles, this.#bindings, this.#imageSets, this.#shaderUses];
    for (const part of parts) part.release();
  }

  #addBatch(draws: DrawList, frame: UiFrame, { set, shader, first, count }: Batch, draw: Draw): void {
    const { pipelines } = this.#gpu;
    draw.bindings[0] = this.#bindings.handle;
    draw.bindings[1] = this.#imageSets.handles[set];
    if (shader) {
      const use = frame.shaders.uses[shader - 1];
      draw.pipeline = pipelines.get(customRecipe(use.shader)).handle;
      draw.bindings[2] = this.#shaderUses.get(ShaderBindings, shader).bind(use);
    } else {
      draw.pipeline = pipelines.get(frame.styled ? STYLED_RECIPE : PLAIN_RECIPE).handle;
    }
    indexQuads(this.#gpu, draw, frame.quads.count);
    addQuads(draws, draw, first, count);
  }
}
