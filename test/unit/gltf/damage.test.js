import { DiptychError } from 'diptych';
import { loadGltf } from 'diptych/gltf';
import { GltfFile } from '../../conformance/gltf-file';

function richFile() {
  const file = new GltfFile();
  const attributes = {
    JOINTS_0: file.accessor(new Uint8Array(16), 4),
    WEIGHTS_0: file.accessor(Array(16).fill(0.25), 4),
  };
  const indices = { bufferView: file.view(new Uint8Array([1])), componentType: 5121 };
  const sparse = { count: 1, indices, values: { bufferView: file.view(new Float32Array([1, 2, 3])) } };
  const targets = [{ POSITION: file.add('accessors', { componentType: 5126, type: 'VEC3', count: 4, sparse }) }];
  const camera = file.add('cameras', { type: 'perspective', perspective: { yfov: 1, znear: 1, zfar: 9 } });
  const joint = file.add('nodes', { camera, rotation: [0, 0, 0, 1] });
  const skin = file.add('skins', { joints: [joint] });
  const primitive = file.square({ attributes, targets, mode: 4, material: file.unlit([1, 1, 1, 1]) });
  const node = file.node(primitive, { name: 'figure', skin, weights: [1], children: [joint] });
  file.clip('smile', node, 'weights', [0, 1], [0, 1]);
  Object.assign(primitive, file.mapped([file.add('materials', {}), ...file.variants('bare')]));
  file.pointerClip('/materials/1/extensions/KHR_materials_clearcoat/clearcoatFactor', [0], [1]);
  file.add('scenes', { nodes: [node] });
  return file;
}

/** Every property of the JSON, as its holder and its key. */
function placesIn(value) {
  if (typeof value !== 'object' || !value) return [];
  return Object.keys(value).flatMap((key) => [[value, key], ...placesIn(value[key])]);
}

test.each([[null], [-1], [4e9], ['text']])(
  'with any one value replaced by %j, a file is refused or is sound',
  async (bad) => {
    const file = richFile();
    const faults = [];
    for (const [holder, key] of placesIn(file.json)) {
      const original = holder[key];
      holder[key] = bad;
      try {
        const { root, animations, variants } = await loadGltf(file.glb());
        for (const name of variants) root.selectVariant(name);
        for (const clip of animations) root.player.add(clip, { time: 0.5 });
        if (Object.values(root.worldBounds).flat().some(Number.isNaN)) faults.push(`${key}: NaN bounds`);
      } catch (error) {
        if (!(error instanceof DiptychError)) faults.push(`${key}: ${error}`);
      }
      holder[key] = original;
    }
    expect(faults).toEqual([]);
  },
);
