import type { Draw } from '../../backend/pass';
import type { BufferHandle } from '../../backend/resources';
import type { DrawList } from '../../gpu/draw-list';
import type { Gpu } from '../../gpu/gpu';
import { defineVertexFields } from '../../shading/vertex-fields';

/**
 * The vertex's corner of its quad, in x and y. A shader could work that out from the vertex's index, but Firefox 91
 * silently skips an indexed draw that reads no attribute for each vertex.
 */
export const QUAD_VERTEX = /* @__PURE__ */ defineVertexFields('vertex', { a_corner: 'unorm8x4' });

const CORNER_BYTES = [0, 0, 0, 0, 255, 0, 0, 0, 0, 255, 0, 0, 255, 255, 0, 0];
const INDICES = [0, 1, 2, 2, 1, 3];

/** The buffers of a device that all quads share: four corners and six indices for each. */
class QuadGeometry {
  corners: BufferHandle | undefined;
  indices: BufferHandle | undefined;
  readonly #gpu: Gpu;
  #capacity = 0;

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
  }

  reserve(quads: number): void {
    if (quads <= this.#capacity) return;
    const gpu = this.#gpu;
    const capacity = 2 ** Math.ceil(Math.log2(Math.max(quads, 256)));
    const corners = new Uint8Array(CORNER_BYTES.length * capacity).map((_, i) => CORNER_BYTES[i % CORNER_BYTES.length]);
    const indices = new Uint32Array(6 * capacity).map((_, i) => 4 * Math.floor(i / 6) + INDICES[i % 6]);
    const cornerBuffer = gpu.createBuffer('Quad corners', 'vertex', corners.byteLength);
    const indexBuffer = gpu.createBuffer('Quad indices', 'index', indices.byteLength);
    gpu.writeBuffer(cornerBuffer, 0, corners);
    gpu.writeBuffer(indexBuffer, 0, indices);
    gpu.release(this.corners);
    gpu.release(this.indices);
    this.corners = cornerBuffer;
    this.indices = indexBuffer;
    this.#capacity = capacity;
  }
}

/** Lets `draw` take its quads from among the first `quads` records. */
export function indexQuads(gpu: Gpu, draw: Draw, quads: number): void {
  const geometry = gpu.singleton(QuadGeometry);
  geometry.reserve(quads);
  draw.vertexBuffers[0] = geometry.corners!;
  draw.vertexOffsets[0] = 0;
  draw.indexBuffer = geometry.indices;
  draw.indexFormat = 'uint32';
}

/** Lists `count` quads that follow the last ones listed. If `draw` is still the latest in the list, it just grows. */
export function addQuads(list: DrawList, draw: Draw, first: number, count: number): void {
  if (list.endsWith(draw)) {
    draw.count += 6 * count;
  } else {
    draw.first = 6 * first;
    draw.count = 6 * count;
    list.add(draw);
  }
}
