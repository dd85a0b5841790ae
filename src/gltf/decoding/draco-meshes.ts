/** Turns a file's Draco streams into plain accessors. */
import wasm from 'wasm:draco';
import script from 'worker:./draco-worker';
import { isDecoderFailure } from '../decoders';
import type { LoadJob } from '../load-job';
import type { DracoStream, PackedFile } from '../packed-file';
import { DecoderPool } from './decoder-pool';
import type { DracoMesh, DracoRequest } from './draco-codec';
import { dracoCounts } from './draco-size';

/** About what the decoder holds for a face's connectivity, and for one attribute of a vertex. */
const FACE_BYTES = 48;
const ATTRIBUTE_BYTES = 16;
const UNSIGNED_INT = 5125;
/** By the number of components, from 1. */
const TYPES = ['SCALAR', 'VEC2', 'VEC3', 'VEC4'];

const pool = new DecoderPool<DracoRequest, DracoMesh>('Draco', script, wasm);

export async function unpackDraco(file: PackedFile, job: LoadJob): Promise<void> {
  const streams = file.dracoStreams();
  // The decoder allocates by a stream's own counts, which the accessors may understate.
  for (const { bytes, indices, attributes, label } of streams) {
    const { faces = 0, vertices = 0 } = dracoCounts(bytes) ?? {};
    const faceBytes = FACE_BYTES * Math.max(indices.size, 1);
    job.claim(faces * faceBytes + vertices * attributes.size * ATTRIBUTE_BYTES, `the Draco data of ${label}`);
  }
  const meshes = await Promise.all(streams.map((stream) => decode(stream, job)));
  for (const [index, stream] of streams.entries()) fillAccessors(stream, meshes[index], file);
}

async function decode({ bytes, attributes, label }: DracoStream, job: LoadJob): Promise<DracoMesh> {
  const request = { attributes: [...attributes].map(([{ componentType }, id]) => ({ id, componentType })) };
  try {
    return await pool.decode(bytes, request, job);
  } catch (cause) {
    if (isDecoderFailure(cause)) throw cause;
    const place = `the KHR_draco_mesh_compression data of ${label}`;
    throw job.invalid(`it is damaged in ${place} (${(cause as Error).message ?? cause})`, { cause });
  }
}

/** Where an accessor's count or type differs from the stream's, the stream is right. */
function fillAccessors(stream: DracoStream, mesh: DracoMesh, file: PackedFile): void {
  const bufferView = file.addView(mesh.arrays[0]);
  for (const accessor of stream.indices) {
    Object.assign(accessor, { bufferView, byteOffset: 0, count: mesh.indexCount, componentType: UNSIGNED_INT });
  }
  for (const [index, accessor] of [...stream.attributes.keys()].entries()) {
    const { byteOffset, components } = mesh.attributes[index];
    const type = TYPES[components - 1] ?? accessor.type;
    Object.assign(accessor, { bufferView, byteOffset, count: mesh.vertexCount, type });
  }
}
