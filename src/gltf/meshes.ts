import type { Mesh as GltfMesh } from '@gltf-transform/core';
import { Mesh } from '../geometry/mesh';
import { readGeometry } from './geometry';
import type { LoadJob } from './load-job';
import type { MaterialLibrary } from './materials';

/** One mesh for each of a glTF mesh's primitives. Those with no positions are skipped, as glTF asks. */
export function readMesh(source: GltfMesh, index: number, materials: MaterialLibrary, job: LoadJob): Promise<Mesh[]> {
  const primitives = source.listPrimitives().filter((primitive) => primitive.getAttribute('POSITION'));
  return job.each(primitives, async (primitive, part) => {
    const stem = source.getName() || `meshes[${index}]`;
    const name = primitives.length > 1 ? `${stem}.${part}` : stem;
    const { material, uvSets } = materials.get(primitive.getMaterial());
    const geometry = await readGeometry(primitive, uvSets, `the mesh "${name}"`, job);
    await job.pause();
    const mesh = new Mesh({ ...geometry, name, material });
    return job.own(mesh, { ...source.getExtras(), ...primitive.getExtras() });
  });
}
