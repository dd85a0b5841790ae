/** The makers' decoders. Each is a chunk of its own, downloaded and started when a file first needs it. */
import type { GLTF } from '@gltf-transform/core';
import { DRACO, extensionOf, MESHOPT } from './extensions';
import type { LoadJob } from './load-job';

const STARTERS = {
  async meshopt() {
    const { MeshoptDecoder } = await import('meshoptimizer/decoder');
    await MeshoptDecoder.ready;
    return MeshoptDecoder;
  },
  Draco: async () => (await import('emscripten:draco')).default(),
  KTX2: async () => (await import('emscripten:basis')).default(),
};

const started = new Map<string, Promise<unknown>>();

export async function startDecoder(name: keyof typeof STARTERS, job: LoadJob): Promise<unknown> {
  if (!started.has(name)) started.set(name, STARTERS[name]());
  try {
    return await started.get(name);
  } catch (cause) {
    started.delete(name);
    const cure = "Check the network, and that the page's content security policy allows it";
    throw job.fault('decoder-failed', `the ${name} decoder didn't start. ${cure}`, { cause });
  }
}

/** What the library needs to unpack this file's geometry, by the names that it gives them. */
export async function geometryDecoders(json: GLTF.IGLTF, job: LoadJob): Promise<Record<string, unknown>> {
  const hasMeshopt = json.bufferViews?.some((view) => extensionOf(view, MESHOPT));
  const hasDraco = json.meshes?.some((mesh) => mesh.primitives.some((primitive) => extensionOf(primitive, DRACO)));
  // The library's Draco extension fails without its decoder, even with nothing to decode.
  if (!hasDraco) json.extensionsUsed = json.extensionsUsed?.filter((name) => name !== DRACO);
  const [meshopt, draco] = await Promise.all([
    hasMeshopt && startDecoder('meshopt', job),
    hasDraco && startDecoder('Draco', job),
  ]);
  return { 'meshopt.decoder': meshopt, 'draco3d.decoder': draco };
}
