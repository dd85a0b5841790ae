import type { Draw } from '../../backend/pass';
import { memoize } from '../../base/memoize';
import type { DrawContext } from '../../frame/batching/draw-context';
import { forPass, type PassSetup } from '../../frame/batching/pass-setup';
import { VIEW_SLOT } from '../../frame/view-uniforms';
import { Bindings } from '../../gpu/bindings';
import type { Gpu } from '../../gpu/gpu';
import type { Pipeline, PipelineRecipe } from '../../gpu/pipeline-cache';
import { textureSlot, type Program, type Slot } from '../../shading/program';
import { addQuads, indexQuads, QUAD_VERTEX } from './quad-draws';
import { Records, RecordTexture } from './records';
import type { WorldRecords } from './world-records';

/** A program that blends quads into a view. Its first group is made here, and ends with `slots`. */
export interface QuadProgram extends Omit<Program, 'buffers'> {
  readonly slots: readonly Slot[];
}

function firstGroupOf({ slots }: QuadProgram): Slot[] {
  return [VIEW_SLOT, textureSlot('quadRecords', 'uint'), ...slots];
}

const quadRecipe = memoize((program: QuadProgram, setup: PassSetup, onTop: boolean): PipelineRecipe => {
  const groups = [firstGroupOf(program), ...program.groups];
  const recipe: PipelineRecipe = { ...program, buffers: [QUAD_VERTEX], groups, blend: 'over' };
  return forPass(setup, recipe, { test: !onTop, write: false });
});

/** The quads of one kind in one view, gathered in the order in which they are drawn. */
export class ViewQuads {
  readonly bindings: Bindings;
  readonly #program: QuadProgram;
  readonly #records: Records;
  readonly #texture: RecordTexture;
  /** Depth-tested, then on top. */
  #pipelines: Pipeline[] = [];
  #setup: PassSetup | undefined;
  #context!: DrawContext;
  #quadCount = 0;

  constructor(gpu: Gpu, program: QuadProgram, stride: number) {
    this.bindings = new Bindings(gpu, program.label, firstGroupOf(program));
    this.#program = program;
    this.#records = new Records(stride);
    this.#texture = new RecordTexture(gpu, program.label);
  }

  /** Starts a frame of exactly `count` quads. They are uploaded once the last has been added. */
  begin(context: DrawContext, count: number): void {
    if (context.setup !== this.#setup) this.#pipelines = [];
    this.#setup = context.setup;
    this.#context = context;
    this.#quadCount = count;
    this.#records.count = 0;
    this.bindings.setBuffer(0, context.view.buffer);
    this.bindings.setTexture(1, this.#texture.fit(count, this.#records.stride));
  }

  /** Sets a draw's pipeline, indices and first bind group. The caller sets any further groups. */
  prepare(draw: Draw, onTop: boolean): void {
    const { gpu, setup } = this.#context;
    const pipeline = (this.#pipelines[+onTop] ??= gpu.pipelines.get(quadRecipe(this.#program, setup, onTop)));
    draw.pipeline = pipeline.handle;
    draw.bindings[0] = this.bindings.handle;
    indexQuads(gpu, draw, this.#quadCount);
  }

  add(draw: Draw, source: WorldRecords, index: number): void {
    const records = this.#records;
    addQuads(this.#context.draws, draw, records.count, 1);
    source.copyTo(records, index, this.#context.view.origin);
    if (records.count === this.#quadCount) this.#texture.upload(records);
  }

  release(): void {
    this.bindings.release();
    this.#texture.release();
  }
}
