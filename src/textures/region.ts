/** Boxes of texels within a texture's own array. */
import type { Rectangle } from '../backend/resources';
import { checkInteger, checkRectangle, type Owner } from '../math/checks';

/** In texels, from the top left. */
export interface TexelRegion extends Rectangle {
  /** The first layer or slice, in a `DataTexture` that has several. Default 0. */
  z?: number;
  /** How many of those. Default 1. */
  depth?: number;
}

export type TexelBox = Readonly<Required<TexelRegion>>;

export interface TexelSize {
  readonly width: number;
  readonly height: number;
  readonly depth?: number;
}

type Texels = Uint8Array | Float32Array;

/** Gives a copy that has all six numbers. */
export function checkRegion(owner: Owner, region: TexelRegion, size: TexelSize): TexelBox {
  checkRectangle(owner, 'the region', region);
  const { x, y, width, height, z = 0, depth = 1 } = region;
  const box = { x, y, z, width, height, depth };
  for (const [start, length] of [['x', 'width'], ['y', 'height'], ['z', 'depth']] as const) {
    const limit = size[length] ?? 1;
    checkInteger(owner, `the region's ${start}`, box[start], 0, limit - 1);
    checkInteger(owner, `the region's ${length}`, box[length], 1, limit - box[start]);
  }
  return box;
}

/** Copies `part`, whose rows are tightly packed, into a box of `whole`. */
export function writeBox(whole: Texels, size: TexelSize, box: TexelBox, part: Texels): void {
  forEachRow(whole, size, box, (inWhole, inPart, length) => whole.set(part.subarray(inPart, inPart + length), inWhole));
}

/** Gives a box of `whole`, tightly packed. A box that is all of it is not copied. */
export function readBox<Data extends Texels>(whole: Data, size: TexelSize, box: TexelBox): Data {
  const share = countTexels(box) / countTexels(size);
  if (share === 1) return whole;
  const part = new (whole.constructor as new (length: number) => Data)(Math.round(share * whole.length));
  forEachRow(whole, size, box, (from, to, length) => part.set(whole.subarray(from, from + length), to));
  return part;
}

export function countTexels({ width, height, depth = 1 }: TexelSize): number {
  return width * height * depth;
}

/** Every box that is worth a write of its own: the ones given, or one around them if that holds no more texels. */
export function mergeBoxes(boxes: readonly TexelBox[]): readonly TexelBox[] {
  const around = encloseBoxes(boxes);
  return countTexels(around) <= boxes.reduce((sum, box) => sum + countTexels(box), 0) ? [around] : boxes;
}

export function encloseBoxes(boxes: readonly TexelBox[]): TexelBox {
  return boxes.reduce((a, b) => {
    const x = Math.min(a.x, b.x), y = Math.min(a.y, b.y), z = Math.min(a.z, b.z);
    const width = Math.max(a.x + a.width, b.x + b.width) - x;
    const height = Math.max(a.y + a.height, b.y + b.height) - y;
    return { x, y, z, width, height, depth: Math.max(a.z + a.depth, b.z + b.depth) - z };
  });
}

function forEachRow(
  whole: Texels,
  size: TexelSize,
  { x, y, z, width, height, depth }: TexelBox,
  copy: (inWhole: number, inPart: number, length: number) => void,
): void {
  const channels = whole.length / countTexels(size);
  for (let row = 0; row < height * depth; row++) {
    const wholeRow = (z + Math.floor(row / height)) * size.height + y + (row % height);
    copy(channels * (wholeRow * size.width + x), channels * width * row, channels * width);
  }
}
