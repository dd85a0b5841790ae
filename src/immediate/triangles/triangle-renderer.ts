import type { Draw } from '../../backend/pass';
import { ON_TOP_ORDER, type BlendSource } from '../../frame/batching/blend-list';
import { FIRST_CALL_RANK } from '../../frame/mesh-calls';
import { isSortedIn, sidesInOrder, type DrawContext } from '../../frame/batching/draw-context';
import { warnOfDroppedMaps } from '../../frame/batching/dropped-maps';
import { bindExtras } from '../../frame/batching/extra-bindings';
import { meshRecipe, type MeshRecipe } from '../../frame/batching/mesh-recipe';
import type { PassSetup } from '../../frame/batching/pass-setup';
import { BY_RECORD, RECORD, recordFlags, writeRecord } from '../../frame/batching/placement';
import { blankDraw } from '../../gpu/draw-list';
import type { Gpu } from '../../gpu/gpu';
import { MaterialCopy } from '../../gpu/material-copy';
import type { MeshFormat } from '../../gpu/mesh-packing';
import type { Pipeline } from '../../gpu/pipeline-cache';
import { RecordBuffer } from '../../gpu/record-buffer';
import { STATE, type Material } from '../../materials/material';
import { ALPHA_MODES, type MaterialState } from '../../materials/material-state';
import { UnlitMaterial } from '../../materials/unlit-material';
import { AFFINE_LENGTH, isMirrored, transformPoint } from '../../math/affine';
import { grow } from '../../math/grow';
import { showsIn } from '../calls/arguments';
import { VERTEX, type TriangleCall, type TriangleFrame } from './triangle-frame';

const FORMAT: MeshFormat = { fields: VERTEX, elements: 'triangles' };

const centre = new Float64Array(3);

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
  sides: readonly number[] = [];
  readonly #mirrored: boolean;
  #recipe!: MeshRecipe;
  #pipeline!: Pipeline;
  #setup: PassSetup | undefined;
  #state: MaterialState | undefined;

  constructor(mirrored: boolean) {
    this.#mirrored = mirrored;
  }

  update(context: DrawContext, call: TriangleCall, material: Material, vertices: RecordBuffer): void {
    const { gpu, setup, bindings } = context;
    const { draw } = this;
    const copy = gpu.copies.get(material, MaterialCopy);
    const state = material[STATE];
    if (setup !== this.#setup || state !== this.#state) {
      this.#recipe = meshRecipe(setup, FORMAT, state, BY_RECORD, undefined, this.#mirrored, false);
      this.#pipeline = gpu.pipelines.get(this.#recipe);
      warnOfDroppedMaps(context, material, this.#recipe.layout);
      this.#setup = setup;
      this.#state = state;
    }
    const { layout, extras, groups } = this.#recipe;
    draw.bindings[0] = bindings.handle;
    draw.bindings[1] = copy.refresh(material, layout);
    if (extras) draw.bindings[groups.length - 1] = bindExtras(context, extras, undefined);
    draw.pipeline = this.#pipeline.handle;
    draw.vertexBuffers[0] = vertices.handle;
    draw.vertexOffsets[0] = 0;
    draw.first = call.firstVertex;
    draw.count = call.vertexCount;
    this.materialRow = copy.row;
    this.sides = sidesInOrder(state, call.extent);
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
  #context!: DrawContext;
  #frame!: TriangleFrame;

  constructor(gpu: Gpu) {
    this.#vertices = new RecordBuffer(gpu, 'Triangles', VERTEX);
    this.#instances = new RecordBuffer(gpu, 'Triangle transforms', RECORD);
  }

  add(context: DrawContext, frame: TriangleFrame): void {
    this.#context = context;
    this.#frame = frame;
    this.#written = 0;
    this.#vertices.reserve(frame.vertexCount);
    this.#instances.reserve(2 * frame.matrixCount);
    this.#drawOf = grow(this.#drawOf, frame.matrixCount);
    context.gpu.writeBuffer(this.#vertices.handle, 0, frame.vertices, 0, frame.vertexCount * VERTEX.length);
    for (let i = 0; i < frame.count; i++) {
      if (!showsIn(frame.calls[i].layers, context.content.layers)) continue;
      try {
        this.#addCall(frame.calls[i], 2 * i);
      } catch (error) {
        context.content.faults.report(error);
      }
    }
  }

  drawBlended(matrix: number): void {
    const { draw, materialRow, sides } = this.#draws[this.#drawOf[matrix]];
    const { data } = this.#instances;
    for (let i = 0; i < sides.length; i++) {
      const flags = recordFlags(materialRow, true, sides[i]);
      writeRecord(data, this.#written * RECORD.length, this.#frame.matrices, matrix * AFFINE_LENGTH, flags);
      this.#context.draws.addRecords(draw, this.#instances, this.#written++, 1);
    }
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
    const context = this.#context;
    const { matrices } = this.#frame;
    const material = call.material ?? context.cache.get(DefaultMaterials, call.texture ?? DefaultMaterials).find(call);
    for (let mirrored = 0; mirrored < 2; mirrored++) {
      let ready = false;
      for (let matrix = call.firstMatrix; matrix < call.firstMatrix + call.matrixCount; matrix++) {
        if (+isMirrored(matrices, matrix * AFFINE_LENGTH) !== mirrored) continue;
        const draw = (this.#draws[firstDraw + mirrored] ??= new CallDraw(!!mirrored));
        if (!ready) draw.update(context, call, material, this.#vertices);
        ready = true;
        this.#drawOf[matrix] = firstDraw + mirrored;
        if (isSortedIn('color', material[STATE]) || !material.depthTest) this.#sort(call, matrix, material);
        else this.drawBlended(matrix);
      }
    }
  }

  #sort({ extent }: TriangleCall, matrix: number, material: Material): void {
    const { depthTest, transmits } = material[STATE];
    const { blended, view } = this.#context;
    const { matrices } = this.#frame;
    const at = matrix * AFFINE_LENGTH;
    transformPoint(centre, 0, matrices, at, extent);
    blended.add(this, matrix, depthTest ? 0 : ON_TOP_ORDER, view.depthOf(centre, 0), FIRST_CALL_RANK + matrix);
    if (transmits) blended.markTransmissive(view.nearestDepthOf(matrices, at, extent));
    else blended.describeLatest(matrices, at, extent, material[STATE]);
  }
}
