import { Accessor, ComponentTypeToTypedArray, type GLTF } from '@gltf-transform/core';
import { extensionOf, MESHOPT, type PackedView } from './extensions';
import type { LoadJob } from './load-job';

const isCount = (value: number): boolean => Number.isSafeInteger(value) && value >= 0;

/** Claims what unpacking the file will allocate. It needs only the JSON, so it comes before any side file is read. */
export function claimUnpacked({ accessors = [], bufferViews = [], images = [] }: GLTF.IGLTF, job: LoadJob): void {
  const claim = (count: number, size: number, place: string): void => {
    if (!isCount(count) || !isCount(size)) throw job.invalid(`${place} has no valid count, type or length`);
    job.claim(count * size, place);
  };
  accessors.forEach((accessor, i) => claim(accessor.count, elementBytes(accessor), `accessors[${i}]`));
  bufferViews.forEach((view, i) => {
    const packed = extensionOf<PackedView>(view, MESHOPT);
    if (packed) claim(packed.count, packed.byteStride, `bufferViews[${i}]`);
  });
  images.forEach(({ bufferView }, i) => {
    if (bufferView !== undefined) claim(1, bufferViews[bufferView].byteLength, `images[${i}]`);
  });
}

/** glTF Transform doesn't check these ranges, and would read past the end of a view or a buffer. */
export function checkRanges(json: GLTF.IGLTF, contents: Uint8Array[], job: LoadJob): void {
  const { accessors = [], bufferViews = [], buffers = [] } = json;
  const viewLengths = bufferViews.map((view, i) => {
    const packed = extensionOf<PackedView>(view, MESHOPT);
    const { buffer, byteOffset = 0, byteLength } = packed ?? view;
    if (!isCount(byteOffset) || !isCount(byteLength)) {
      throw job.invalid(`bufferViews[${i}] has no valid offset or length`);
    }
    if (byteOffset + byteLength > contents[buffer].length) {
      const { uri } = buffers[buffer];
      const name = uri && !uri.startsWith('data:') ? `"${uri}"` : `buffers[${buffer}]`;
      throw job.invalid(
        `${name} is truncated, with ${contents[buffer].length} bytes where ${byteOffset + byteLength} are used`,
      );
    }
    return packed ? packed.count * packed.byteStride : byteLength;
  });

  const check = (run: Omit<GLTF.IAccessor, 'sparse'>, place: string): void => {
    const { bufferView, byteOffset = 0, count } = run;
    if (bufferView === undefined || count === 0) return;
    const size = elementBytes(run);
    const stride = bufferViews[bufferView].byteStride ?? size;
    const end = byteOffset + stride * (count - 1) + size;
    if ([byteOffset, stride, count].every(isCount) && end <= viewLengths[bufferView]) return;
    throw job.invalid(
      `${place} runs to byte ${end} of bufferViews[${bufferView}], which has ${viewLengths[bufferView]}`,
    );
  };
  accessors.forEach(({ sparse, ...accessor }, i) => {
    check(accessor, `accessors[${i}]`);
    if (!sparse) return;
    check({ ...sparse.indices, count: sparse.count, type: 'SCALAR' }, `accessors[${i}].sparse.indices`);
    check({ ...accessor, ...sparse.values, count: sparse.count }, `accessors[${i}].sparse.values`);
  });
}

function elementBytes({ type, componentType }: Pick<GLTF.IAccessor, 'type' | 'componentType'>): number {
  const size = Object.keys(Accessor.Type).includes(type) ? Accessor.getElementSize(type) : NaN;
  return size * ComponentTypeToTypedArray[componentType]?.BYTES_PER_ELEMENT;
}
