import { MathUtils, type Accessor } from '@gltf-transform/core';
import { rememberQuantization } from '../geometry/quantization';
import type { LoadJob } from './load-job';

/** An accessor's values as the floats that they stand for: all of them, or only those of `elements`. */
export function readFloats(accessor: Accessor, what: string, job: LoadJob, elements?: Uint32Array): Float32Array {
  const source = accessor.getArray()!;
  const size = accessor.getElementSize();
  const length = elements ? elements.length * size : source.length;
  job.claim(4 * length, what);
  const floats = new Float32Array(length);
  if (elements) for (let i = 0; i < length; i++) floats[i] = source[elements[Math.floor(i / size)] * size + (i % size)];
  else floats.set(source);

  const type = accessor.getComponentType();
  if (accessor.getNormalized()) {
    for (let i = 0; i < length; i++) floats[i] = MathUtils.decodeNormalizedInt(floats[i], type);
  }
  rememberQuantization(floats, source, accessor.getNormalized());
  return floats;
}
