/** Decodes compressed geometry before the file is parsed, since the parser would do it all in one task. */
import type { GLTF } from '@gltf-transform/core';
import type { MeshoptDecoder } from 'meshoptimizer/decoder';
import { downloadDecoder, startDecoder } from './decoders';
import { DRACO, extensionOf, MESHOPT, type PackedView } from './extensions';
import type { LoadJob } from './load-job';
import type { PackedFile } from './packed-file';

/** Downloads the decoders that the file's geometry needs, and gives the function that applies them. */
export async function prepareUnpacking(json: GLTF.IGLTF, job: LoadJob): Promise<(file: PackedFile) => Promise<void>> {
  const hasMeshopt = json.bufferViews?.some((view) => extensionOf(view, MESHOPT));
  const hasDraco = json.meshes?.some((mesh) => mesh.primitives.some((primitive) => extensionOf(primitive, DRACO)));
  const [meshopt, draco] = await Promise.all([
    hasMeshopt && startDecoder('meshopt', job),
    hasDraco && downloadDecoder('Draco', job, import('./decoding/draco-meshes')),
  ]);
  return async (file) => {
    if (meshopt) await unpackMeshopt(file, meshopt as typeof MeshoptDecoder, job);
    if (draco) await draco.unpackDraco(file, job);
  };
}

/** It is fast enough to stay on the calling thread, one buffer view at a time. */
async function unpackMeshopt(file: PackedFile, decoder: typeof MeshoptDecoder, job: LoadJob): Promise<void> {
  const views = file.json.bufferViews!;
  for (const [index, view] of views.entries()) {
    const packed = extensionOf<PackedView>(view, MESHOPT);
    if (!packed) continue;
    await job.pause();
    const { count, byteStride, mode, filter } = packed;
    const bytes = new Uint8Array(count * byteStride);
    decoder.decodeGltfBuffer(bytes, count, byteStride, file.bytesOf(packed), mode, filter);
    views[index] = { ...file.addBuffer(bytes), byteStride: view.byteStride };
  }
}
