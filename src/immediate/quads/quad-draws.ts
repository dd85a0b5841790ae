import type { Draw } from '../../backend/pass';
import type { BufferHandle } from '../../backend/resources';
import type { DrawList } from '../../gpu/draw-list';
import type { Gpu } from '../../gpu/gpu';

const QUAD = [0, 1, 2, 2, 1, 3];

/** The one index buffer of a device that turns every four vertices into a quad. */
class QuadIndices {
  readonly #gpu: Gpu;
  #handle: BufferHandle | undefined;
  #quads = 0;

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
  }

  fit(quads: number): BufferHandle {
    if (quads > this.#quads) {
      const gpu = this.#gpu;
      const room = 2 ** Math.ceil(Math.log2(Math.max(quads, 256)));
      const indices = new Uint32Array(6 * room).map((_, i) => 4 * Math.floor(i / 6) + QUAD[i % 6]);
      const handle = gpu.createBuffer('Quad indices', 'index', indices.byteLength);
      gpu.writeBuffer(handle, 0, indices);
      gpu.release(this.#handle);
      this.#handle = handle;
      this.#quads = room;
    }
    return this.#handle!;
  }
}

/** Lets `draw` take its quads from among the first `quads` records. */
export function indexQuads(gpu: Gpu, draw: Draw, quads: number): void {
  draw.indexBuffer = gpu.singleton(QuadIndices).fit(quads);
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
