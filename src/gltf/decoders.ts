/** The Draco, Basis and meshopt decoders. Each is a chunk of its own, downloaded when a file first needs it. */
import type { GLTF } from '@gltf-transform/core';
import { DRACO, extensionOf, MESHOPT } from './extensions';
import type { LoadJob } from './load-job';

type Start = () => Promise<unknown>;

/** Each downloads a decoder, and gives the function that starts it. */
const DOWNLOADS = {
  async meshopt() {
    const { MeshoptDecoder } = await import('meshoptimizer/decoder');
    return async () => {
      if (!MeshoptDecoder.supported) throw new Error('WebAssembly is not available');
      await MeshoptDecoder.ready;
      return MeshoptDecoder;
    };
  },
  Draco: async () => (await import('emscripten:draco')).default,
  KTX2: async () => (await import('emscripten:basis')).default,
} satisfies Record<string, () => Promise<Start>>;

type DecoderName = keyof typeof DOWNLOADS;

/** A decoder compiles up to a megabyte of WebAssembly and keeps its own heap, so all loads share one of each. */
const instances = new Map<DecoderName, Promise<unknown>>();

/** The running decoder. After a failure, the next call tries again. */
export async function startDecoder(name: DecoderName, job: LoadJob): Promise<unknown> {
  const start: Start = await DOWNLOADS[name]().catch((cause) => {
    const advice = "Check the network, and that the page's content security policy allows the script";
    throw job.fault('decoder-failed', `the ${name} decoder didn't download (${cause}). ${advice}`, { cause });
  });
  try {
    if (!instances.has(name)) instances.set(name, start());
    return await instances.get(name);
  } catch (cause) {
    instances.delete(name);
    throw job.fault('decoder-failed', `the ${name} decoder downloaded, but didn't start (${cause})`, { cause });
  }
}

/** The decoders that this file's geometry needs, by the names that glTF Transform gives them. */
export async function geometryDecoders(json: GLTF.IGLTF, job: LoadJob): Promise<Record<string, unknown>> {
  const hasMeshopt = json.bufferViews?.some((view) => extensionOf(view, MESHOPT));
  const hasDraco = json.meshes?.some((mesh) => mesh.primitives.some((primitive) => extensionOf(primitive, DRACO)));
  // glTF Transform's Draco extension fails without its decoder, even with nothing to decode.
  if (!hasDraco) json.extensionsUsed = json.extensionsUsed?.filter((name) => name !== DRACO);
  const [meshopt, draco] = await Promise.all([
    hasMeshopt && startDecoder('meshopt', job),
    hasDraco && startDecoder('Draco', job),
  ]);
  return { 'meshopt.decoder': meshopt, 'draco3d.decoder': draco };
}
