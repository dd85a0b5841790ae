import type { Material as GltfMaterial, Primitive } from '@gltf-transform/core';
import { Mesh } from '../geometry/mesh';
import type { Material } from '../materials/material';
import { readGeometry } from './geometry';
import type { LoadJob } from './load-job';
import type { MaterialLibrary } from './materials';
import type { ParsedFile } from './read-document';
import { variantMaterials } from './variants';

/** A material, and a mesh that has the UV sets which it reads. */
export interface Appearance {
  readonly mesh: Mesh;
  readonly material: Material;
}

/** One primitive of a glTF mesh. */
export interface MeshPart extends Appearance {
  /** By the index of each variant that changes it. */
  readonly variants: ReadonlyMap<number, Appearance>;
}

/** Gives the parts of each of the file's meshes. Primitives with no positions are skipped, as glTF asks. */
export function readMeshes(file: ParsedFile, materials: MaterialLibrary, job: LoadJob): Promise<MeshPart[][]> {
  const root = file.document.getRoot();
  const sources = root.listMaterials();
  return job.each(root.listMeshes(), (mesh, index) => {
    const stem = mesh.getName() || `meshes[${index}]`;
    const primitives = [...mesh.listPrimitives().entries()].filter(([, each]) => each.getAttribute('POSITION'));
    return job.each(primitives, async ([place, primitive], part) => {
      const name = primitives.length > 1 ? `${stem}.${part}` : stem;
      const read = appearanceReader(primitive, name, { ...mesh.getExtras(), ...primitive.getExtras() }, materials, job);
      const original = await read(primitive.getMaterial());
      const variants = new Map<number, Appearance>();
      for (const [variant, material] of variantMaterials(file.json.meshes![index].primitives[place])) {
        variants.set(variant, await read(sources[material]));
      }
      return { ...original, variants };
    });
  });
}

/** A mesh holds two UV sets, so a primitive gets another mesh only for a variant that reads a different pair. */
function appearanceReader(
  primitive: Primitive,
  name: string,
  extras: object,
  materials: MaterialLibrary,
  job: LoadJob,
): (source: GltfMaterial | null) => Promise<Appearance> {
  const meshes = new Map<string, Mesh>();
  return async (source) => {
    const { material, uvSets } = materials.get(source);
    const key = uvSets.join();
    if (!meshes.has(key)) {
      const geometry = await readGeometry(primitive, uvSets, `the mesh "${name}"`, job);
      await job.pause();
      meshes.set(key, job.own(new Mesh({ ...geometry, name, material }), extras));
    }
    return { mesh: meshes.get(key)!, material };
  };
}
