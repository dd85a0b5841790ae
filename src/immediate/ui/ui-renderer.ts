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
import type { ColorAttachment, Draw, Pass } from '../../backend/pass';
import type { PipelineHandle } from '../../backend/pipeline';
import type { Faults } from '../../frame/faults';
import { Bindings } from '../../gpu/bindings';
import { blankDraw, DrawList } from '../../gpu/draw-list';
import type { DeviceTexture, Gpu } from '../../gpu/gpu';
import type { PipelineRecipe } from '../../gpu/pipeline-cache';
import { Retainer } from '../../gpu/retainer';
import { UniformBuffer } from '../../gpu/uniform-buffer';
import { textureSlot, uniformSlot, type Slot, type Step } from '../../shading/program';
import { defineStruct } from '../../shading/struct';
import { ImageSets, imageSlots } from '../quads/images';
import { addQuads, indexQuads, QUAD_VERTEX } from '../quads/quad-draws';
import { QUAD_RECORDS, RecordTexture } from '../quads/records';
import { FILL_RECT, IMAGES, OUTLINE_RECT, RECT_FLAT_VARYINGS, RECT_STYLE, RECT_VARYINGS } from '../quads/rect-shading';
import { FADED_OFF_GRID, STYLE_LENGTH } from '../quads/rect-style';
import { programSlots, ShaderBindings, type RectProgram } from './rect-shader';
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

function screenSlots(): Slot[] {
  return [uniformSlot('uiScreen', SCREEN), textureSlot('quadRecords', 'uint'), textureSlot('styleRecords', 'uint')];
}

/** For frames with only upright rects of one colour or one whole texture: far less work for each pixel. */
function plainRecipe(): PipelineRecipe {
  return {
    label: 'Plain UI',
    constants: { IN_WORLD: false },
    buffers: [QUAD_VERTEX],
    groups: [screenSlots(), imageSlots()],
    varyings: { v_uv: 'vec2' },
    flatVaryings: { v_color: 'vec4', v_slot: 'float' },
    vertex: [LOAD_RECT, PLACE_PLAIN],
    fragment: [FILL_PLAIN],
    colorFormat: 'rgba8unorm',
    blend: 'over',
  };
}

function styledRecipe(program?: RectProgram): PipelineRecipe {
  return {
    label: program?.label ?? 'UI',
    constants: { IN_WORLD: false },
    buffers: [QUAD_VERTEX],
    groups: [screenSlots(), imageSlots(), ...(program ? [programSlots(program)] : [])],
    varyings: RECT_VARYINGS,
    flatVaryings: { ...RECT_FLAT_VARYINGS, v_clip: 'vec4' },
    vertex: [LOAD_RECT, PLACE_STYLED],
    fragment: [FILL_RECT, ...(program?.steps ?? []), OUTLINE_RECT, CLIP],
    colorFormat: 'rgba8unorm',
    blend: 'over',
  };
}

/** Draws UI frames on one device, in one pass. */
export class UiRenderer {
  readonly #gpu: Gpu;
  readonly #planner = new UiBatches();
  readonly #list = new DrawList();
  readonly #draws: Draw[] = [];
  readonly #pass: Pass = { label: 'UI', colors: [{} as ColorAttachment], draws: [], drawCount: 0 };
  readonly #screen: UniformBuffer<keyof typeof SCREEN.fields>;
  readonly #quads: RecordTexture;
  readonly #styles: RecordTexture;
  readonly #bindings: Bindings;
  readonly #imageSets: ImageSets;
  readonly #shaderUses: Retainer;

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
    this.#screen = new UniformBuffer(gpu, SCREEN);
    this.#quads = new RecordTexture(gpu, 'UI rects');
    this.#styles = new RecordTexture(gpu, 'Styled UI rects');
    this.#bindings = new Bindings(gpu, 'UI', screenSlots());
    this.#imageSets = new ImageSets(gpu);
    this.#shaderUses = new Retainer(gpu);
  }

  draw(frame: UiFrame, screen: DeviceTexture, pixelRatio: number, faults: Faults): void {
    const planner = this.#planner;
    const { data, offsets } = this.#screen;
    data[offsets.size] = screen.width;
    data[offsets.size + 1] = screen.height;
    data[offsets.pixelRatio] = pixelRatio;
    this.#bindings.setBuffer(0, this.#screen.upload());
    this.#bindings.setTexture(1, this.#quads.upload(planner.plan(frame, screen.width, screen.height, pixelRatio)));
    this.#bindings.setTexture(2, this.#styles.upload(frame.styles));
    this.#imageSets.bind(frame.images, faults);

    for (let i = 0; i < planner.count; i++) {
      try {
        this.#add(frame, planner.batches[i], (this.#draws[i] ??= blankDraw()));
      } catch (error) {
        faults.report(error);
      }
    }
    this.#pass.colors[0].target = screen.handle;
    this.#list.queue(this.#gpu, this.#pass);
    this.#shaderUses.sweep();
  }

  release(): void {
    const parts = [this.#screen, this.#quads, this.#styles, this.#bindings, this.#imageSets, this.#shaderUses];
    for (const part of parts) part.release();
  }

  #add(frame: UiFrame, { set, shader, first, count }: Batch, draw: Draw): void {
    const { pipelines } = this.#gpu;
    draw.bindings[0] = this.#bindings.handle;
    draw.bindings[1] = this.#imageSets.handles[set];
    if (shader) {
      const use = frame.shaders.uses[shader - 1];
      draw.pipeline = this.#customPipeline(use.program);
      draw.bindings[2] = this.#shaderUses.keep(shader, ShaderBindings).bind(use);
    } else {
      const pipeline = frame.styled ? pipelines.get('UI', styledRecipe) : pipelines.get('Plain UI', plainRecipe);
      draw.pipeline = pipeline.handle;
    }
    indexQuads(this.#gpu, draw, frame.quads.count);
    addQuads(this.#list, draw, first, count);
  }

  #customPipeline(program: RectProgram): PipelineHandle {
    return this.#gpu.pipelines.get(program.label, () => styledRecipe(program)).handle;
  }
}
