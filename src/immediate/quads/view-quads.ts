import type { Draw } from '../../backend/pass';
import { VIEW_SLOT } from '../../frame/lens';
import type { MeshPass } from '../../frame/mesh-pass';
import type { PassSetup } from '../../frame/pass-setup';
import { Bindings } from '../../gpu/bindings';
import type { Gpu } from '../../gpu/gpu';
import type { Pipeline, PipelineRecipe } from '../../gpu/pipeline-cache';
import { textureSlot, type Program, type Slot } from '../../shading/program';
import { addQuads, indexQuads, QUAD_VERTEX } from './quad-draws';
import { Records, RecordTexture } from './records';

/** A program that blends quads into a view. Its first group is made here, and ends with `slots`. */
export interface QuadProgram extends Omit<Program, 'buffers'> {
  readonly slots: readonly Slot[];
}

/** The quads of one kind in one view, gathered in the order in which they are drawn. */
export class ViewQuads {
  readonly bindings: Bindings;
  readonly #program: QuadProgram;
  readonly #records: Records;
  readonly #texture: RecordTexture;
  /** Depth-tested, then on top. */
  #pipelines: Pipeline[] = [];
  #setup: PassSetup | undefined;
  #pass!: MeshPass;
  #quadCount = 0;

  constructor(gpu: Gpu, program: QuadProgram, stride: number) {
    this.bindings = new Bindings(gpu, program.label, [VIEW_SLOT, textureSlot('quadRecords', 'uint'), ...program.slots]);
    this.#program = program;
    this.#records = new Records(stride);
    this.#texture = new RecordTexture(gpu, program.label);
  }

  /** Starts a frame of exactly `count` quads. They are uploaded once the last has been added. */
  begin(pass: MeshPass, count: number): void {
    if (pass.setup !== this.#setup) this.#pipelines = [];
    this.#setup = pass.setup;
    this.#pass = pass;
    this.#quadCount = count;
    this.#records.count = 0;
    this.bindings.setBuffer(0, pass.lens.uniforms.upload());
    this.bindings.setTexture(1, this.#texture.fit(count, this.#records.stride));
  }

  /** Sets a draw's pipeline, indices and first bind group. The caller sets any further groups. */
  prepare(draw: Draw, onTop: boolean): void {
    draw.pipeline = (this.#pipelines[+onTop] ??= this.#pipelineFor(onTop)).handle;
    draw.bindings[0] = this.bindings.handle;
    indexQuads(this.#pass.gpu, draw, this.#quadCount);
  }

  add(draw: Draw, source: Records, index: number): void {
    const records = this.#records;
    addQuads(this.#pass.list, draw, records.count, 1);
    records.append(source, index);
    if (records.count === this.#quadCount) this.#texture.upload(records);
  }

  release(): void {
    this.bindings.release();
    this.#texture.release();
  }

  #pipelineFor(onTop: boolean): Pipeline {
    const { gpu, setup: { colorFormat, samples } } = this.#pass;
    const program = this.#program;
    const recipe = (): PipelineRecipe => ({
      ...program,
      colorFormat,
      samples,
      buffers: [QUAD_VERTEX],
      groups: [this.bindings.slots, ...program.groups],
      blend: 'over',
      depth: { compare: onTop ? 'always' : 'less-equal', write: false },
    });
    return gpu.pipelines.get(`${program.label} ${colorFormat} ${samples} ${onTop}`, recipe);
  }
}
