import { shrinkSpan } from '../../gpu/mip-chain';
import { countTexels, readBox, type TexelBox, type TexelSize } from '../../textures/region';

type Size = Required<TexelSize>;

/** Reads one number of a level, by its place in the level's array. */
type Read = (at: number) => number;

/** The mipmaps of a `DataTexture`. The CPU makes them, since devices can't all draw to floats, and none to 3D. */
export class MipLevels {
  /** From level 0 on. */
  readonly #sizes: Size[];
  /** From level 1 on, as linear values. */
  readonly #levels: Float32Array[];
  readonly #channels: number;

  constructor({ width, height, depth }: Size, shrinksDepth: boolean, channels: number, count: number) {
    this.#channels = channels;
    this.#sizes = Array.from({ length: count }, (_, mip) => ({
      width: width >> mip || 1,
      height: height >> mip || 1,
      depth: shrinksDepth ? depth >> mip || 1 : depth,
    }));
    this.#levels = this.#sizes.slice(1).map((size) => new Float32Array(channels * countTexels(size)));
  }

  /** Follows an edit to a box of level 0. For each further level, it gives the box that changed and its values. */
  update(box: TexelBox, readTop: Read): [TexelBox, Float32Array][] {
    return this.#levels.map((level, above) => {
      const from = this.#sizes[above];
      const to = this.#sizes[above + 1];
      const [x, width] = shrinkSpan(box.x, box.width, from.width);
      const [y, height] = shrinkSpan(box.y, box.height, from.height);
      const [z, depth] = from.depth === to.depth ? [box.z, box.depth] : shrinkSpan(box.z, box.depth, from.depth);
      box = { x, y, z, width, height, depth };
      const larger = this.#levels[above - 1];
      this.#average(larger ? (at) => larger[at] : readTop, from, level, to, box);
      return [box, readBox(level, to, box)];
    });
  }

  /** The box filter of common/resample: each texel counts by how much of it is covered. */
  #average(read: Read, from: Size, level: Float32Array, to: Size, box: TexelBox): void {
    const channels = this.#channels;
    const columns = listTaps(box.x, box.width, from.width, to.width);
    const rows = listTaps(box.y, box.height, from.height, to.height);
    listTaps(box.z, box.depth, from.depth, to.depth).forEach((sliceTaps, z) => {
      rows.forEach((rowTaps, y) => {
        const start = channels * (((box.z + z) * to.height + box.y + y) * to.width + box.x);
        const sums = level.subarray(start, start + channels * box.width).fill(0);
        for (const slice of sliceTaps) {
          for (const row of rowTaps) {
            const firstTexel = (slice.index * from.height + row.index) * from.width;
            addRow(sums, columns, read, firstTexel, slice.weight * row.weight);
          }
        }
      });
    });
  }
}

interface Tap {
  readonly index: number;
  readonly weight: number;
}

/** For each texel of a span along one side of a level, the texels that it covers in the level above. */
function listTaps(start: number, length: number, largerSide: number, side: number): Tap[][] {
  return Array.from({ length }, (_, i) => {
    const low = ((start + i) * largerSide) / side;
    const high = ((start + i + 1) * largerSide) / side;
    const taps: Tap[] = [];
    for (let index = Math.floor(low); index < high; index++) {
      taps.push({ index, weight: (Math.min(index + 1, high) - Math.max(index, low)) / (high - low) });
    }
    return taps;
  });
}

function addRow(sums: Float32Array, columns: readonly Tap[][], read: Read, firstTexel: number, weight: number): void {
  const channels = sums.length / columns.length;
  columns.forEach((taps, x) => {
    for (const tap of taps) {
      const from = channels * (firstTexel + tap.index);
      for (let i = 0; i < channels; i++) sums[channels * x + i] += weight * tap.weight * read(from + i);
    }
  });
}
