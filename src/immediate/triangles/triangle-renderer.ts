import type { Draw } from '../../backend/pass';
import type { BlendSource } from '../../frame/blend-list';
import { FIRST_CALL_RANK } from '../../frame/mesh-calls';
import type { MeshPass } from '../../frame/mesh-pass';
import { meshRecipe } from '../../frame/mesh-recipe';
import type { PassSetup } from '../../frame/pass-setup';
import { BY_RECORD, RECORD } from '../../frame/placement';
import { blankDraw } from '../../gpu/draw-list';
import type { Gpu } from '../../gpu/gpu';
import { MaterialCopy } from '../../gpu/material-copy';
import type { Pipeline, PipelineRecipe } from '../../gpu/pipeline-cache';
import { RecordBuffer } from '../../gpu/record-buffer';
import type { Material } from '../../materials/material';
import { UnlitMaterial } from '../../materials/unlit-material';
import { AFFINE_LENGTH, isMirrored } from '../../math/affine';
import { grow } from '../../math/grow';
import type { BinKey } from '../../scene/bin';
import { ON_TOP_ORDER } from '../sprites/world-place';
import { ALPHA_MODES, VERTEX, type TriangleCall, type TriangleFrame } from './triangle-frame';

const TRIANGLE_LIST = { mesh: { topology: 'triangles' } } as BinKey;
const centre = new Float32Array(3);

/** The unlit materials, for one texture or for none, of calls that give no material of their own. */
class DefaultMaterials {
  readonly #materials: Material[] = [];

  find({ texture, alphaMode, depthTest }: TriangleCall): Material {
    const index = 2 * ALPHA_MODES.indexOf(alphaMode) + +depthTest;
    this.#materials[index] ??= new UnlitMaterial({ texture, alphaMode, depthTest, doubleSided: true });
    return this.#materials[index];
  }

  release(): void {
    this.#materials.forEach((material) => material.dispose());
  }
}

/** The draw of one call's plain instances, or of its mirrored ones. */
class CallDraw {
  readonly draw: Draw = blankDraw();
  materialRow = 0;
  readonly #mirrored: boolean;
  #pipeline!: Pipeline;
  #setup: PassSetup | undefined;
  #variant = '';

  constructor(mirrored: boolean) {
    this.#mirrored = mirrored;
  }

  update({ gpu, setup }: MeshPass, call: TriangleCall, material: Material, vertices: RecordBuffer): void {
    const { draw } = this;
    const copy = gpu.copies.get(material, MaterialCopy);
    draw.bindings[0] = setup.bindings.handle;
    draw.bindings[1] = copy.refresh(material);
    if (setup !== this.#setup || material.variant !== this.#variant) this.#choosePipeline(gpu, setup, material);
    draw.pipeline = this.#pipeline.handle;
    draw.vertexBuffers[0] = vertices.handle;
    draw.vertexOffsets[0] = 0;
    draw.first = call.firstVertex;
    draw.count = call.vertexCount;
    this.materialRow = copy.row;
  }

  #choosePipeline(gpu: Gpu, setup: PassSetup, material: Material): void {
    const name = ['Triangles', setup.variant, material.variant, this.#mirrored].join('|');
    const recipe = (): PipelineRecipe => meshRecipe(setup, TRIANGLE_LIST, VERTEX, material, BY_RECORD, this.#mirrored);
    this.#pipeline = gpu.pipelines.get(name, recipe);
    this.#setup = setup;
    this.#variant = material.variant;
  }
}

/** Draws a frame's triangles in one view, with the shaders that meshes use. */
export class TriangleRenderer implements BlendSource {
  readonly #vertices: RecordBuffer;
  readonly #instances: RecordBuffer;
  /** Two for each call. */
  readonly #draws: CallDraw[] = [];
  /** For each matrix, its place in `draws`. */
  #drawOf = new Uint32Array(0);
  #written = 0;
  #pass!: MeshPass;
  #frame!: TriangleFrame;

  constructor(gpu: Gpu) {
    this.#vertices = new RecordBuffer(gpu, 'Triangles', VERTEX);
    this.#instances = new RecordBuffer(gpu, 'Triangle transforms', RECORD);
  }

  drawIn(pass: MeshPass, frame: TriangleFrame): void {
    this.#pass = pass;
    this.#frame = frame;
    this.#written = 0;
    this.#vertices.reserve(frame.vertexCount);
    this.#instances.reserve(frame.matrixCount);
    this.#drawOf = grow(this.#drawOf, frame.matrixCount);
    pass.gpu.writeBuffer(this.#vertices.handle, 0, frame.vertices, 0, frame.vertexCount * VERTEX.length);
    for (let i = 0; i < frame.count; i++) {
      try {
        this.#addCall(frame.calls[i], 2 * i);
      } catch (error) {
        pass.subject.faults.report(error);
      }
    }
  }

  drawBlended(matrix: number): void {
    const { draw, materialRow } = this.#draws[this.#drawOf[matrix]];
    const { data } = this.#instances;
    const at = this.#written * RECORD.length;
    for (let i = 0; i < AFFINE_LENGTH; i++) data[at + i] = this.#frame.matrices[matrix * AFFINE_LENGTH + i];
    data[at + RECORD.offsets.i_instance] = materialRow;
    data[at + RECORD.offsets.i_instance + 1] = 1;
    this.#pass.list.addRecords(draw, this.#instances, this.#written++, 1);
  }

  /** Uploads the transforms. It runs after sorting, since they are stored in the order in which they are drawn. */
  upload(): void {
    this.#instances.upload(0, this.#written);
  }

  release(): void {
    this.#vertices.release();
    this.#instances.release();
  }

  #addCall(call: TriangleCall, firstDraw: number): void {
    const pass = this.#pass;
    const { matrices } = this.#frame;
    const material = call.material ?? pass.retainer.keep(call.texture ?? DefaultMaterials, DefaultMaterials).find(call);
    for (let mirrored = 0; mirrored < 2; mirrored++) {
      let ready = false;
      for (let matrix = call.firstMatrix; matrix < call.firstMatrix + call.matrixCount; matrix++) {
        if (+isMirrored(matrices, matrix * AFFINE_LENGTH) !== mirrored) continue;
        const draw = (this.#draws[firstDraw + mirrored] ??= new CallDraw(!!mirrored));
        if (!ready) draw.update(pass, call, material, this.#vertices);
        ready = true;
        this.#drawOf[matrix] = firstDraw + mirrored;
        if (material.isTransparent || !material.depthTest) this.#sort(call, matrix, material);
        else this.drawBlended(matrix);
      }
    }
  }

  #sort({ centre: local }: TriangleCall, matrix: number, { depthTest }: Material): void {
    const { blended, lens } = this.#pass;
    const m = this.#frame.matrices;
    for (let axis = 0, row = matrix * AFFINE_LENGTH; axis < 3; axis++, row += 4) {
      centre[axis] = m[row] * local[0] + m[row + 1] * local[1] + m[row + 2] * local[2] + m[row + 3];
    }
    blended.add(this, matrix, depthTest ? 0 : ON_TOP_ORDER, lens.depthOf(centre, 0), FIRST_CALL_RANK + matrix);
  }
}
