import type { Attachment, Draw, Pass } from '../backend/pass';
import type { PipelineHandle } from '../backend/pipeline';
import type { Faults } from '../frame/faults';
import { Bindings } from '../gpu/bindings';
import { blankDraw, DrawList } from '../gpu/draw-list';
import type { DeviceTexture, Gpu } from '../gpu/gpu';
import { Retainer } from '../gpu/retainer';
import { UniformBuffer } from '../gpu/uniform-buffer';
import { ImageSets } from './image-set';
import { addQuads, indexQuads } from './quad-draws';
import { RecordTexture } from './record-texture';
import { ShaderBindings, type RectProgram } from './rect-shader';
import { UiBatches, type Batch } from './ui-batches';
import type { UiFrame } from './ui-frame';
import { plainRecipe, SCREEN, screenSlots, styledRecipe } from './ui-recipe';

/** Draws UI frames on one device, in one pass. */
export class UiPainter {
  readonly #gpu: Gpu;
  readonly #planner = new UiBatches();
  readonly #list = new DrawList();
  readonly #draws: Draw[] = [];
  readonly #pass: Pass = { label: 'UI', color: {} as Attachment, draws: [], drawCount: 0 };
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
    this.#pass.color!.texture = screen.handle;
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
