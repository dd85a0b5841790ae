import type { Mesh } from 'diptych';

export interface Part {
  readonly name: string;
  readonly mesh: Mesh;
  /** As glTF's JSON has them: one material, or one for each variant. */
  readonly materials: readonly object[];
  readonly translation?: readonly number[];
  readonly rotation?: readonly number[];
}

const [FLOAT, UNSIGNED_INT] = [5126, 5125];
const EXTENSIONS = ['variants', 'clearcoat', 'transmission', 'volume'].map((name) => `KHR_materials_${name}`);

/** A `.gltf` file and its buffers, by path. An app would have these from an artist, and give `loadGltf` a URL. */
export function writeGltf(parts: readonly Part[], variants: readonly string[]): Record<string, Blob> {
  const files: Record<string, Blob> = {};
  const [buffers, bufferViews, accessors]: object[][] = [[], [], []];
  const materials = [...new Set(parts.flatMap((part) => part.materials))];

  function store(values: ArrayLike<number>, type: 'SCALAR' | 'VEC3', bounds?: object): number {
    const array = type === 'VEC3' ? Float32Array.from(values) : Uint32Array.from(values);
    const [index, { byteLength }] = [buffers.length, array];
    files[`${index}.bin`] = new Blob([array]);
    buffers.push({ uri: `${index}.bin`, byteLength });
    bufferViews.push({ buffer: index, byteLength });
    const [componentType, count] = type === 'VEC3' ? [FLOAT, array.length / 3] : [UNSIGNED_INT, array.length];
    accessors.push({ bufferView: index, type, componentType, count, ...bounds });
    return index;
  }

  const meshes = parts.map(({ mesh: { geometry, bounds }, materials: own }) => {
    const mappings = own.map((material, i) => ({ material: materials.indexOf(material), variants: [i] }));
    const primitive = {
      attributes: { POSITION: store(geometry.positions, 'VEC3', bounds), NORMAL: store(geometry.normals!, 'VEC3') },
      indices: store(geometry.indices!, 'SCALAR'),
      material: mappings[0].material,
      extensions: own.length > 1 ? { KHR_materials_variants: { mappings } } : undefined,
    };
    return { primitives: [primitive] };
  });
  const json = JSON.stringify({
    asset: { version: '2.0' },
    extensionsUsed: EXTENSIONS,
    extensions: { KHR_materials_variants: { variants: variants.map((name) => ({ name })) } },
    scenes: [{ nodes: [...parts.keys()] }],
    nodes: parts.map(({ name, translation, rotation }, mesh) => ({ name, mesh, translation, rotation })),
    meshes, materials, accessors, bufferViews, buffers,
  });
  return { ...files, 'product.gltf': new Blob([json]) };
}
