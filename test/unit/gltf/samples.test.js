import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { loadGltf } from 'diptych/gltf';
import { ROOT } from '../../../scripts/build/entry-points.js';

const ASSETS = resolve(ROOT, process.env.ASSETS ?? '../shared/assets');
const METADATA = ['KHR_xmp', 'KHR_xmp_json_ld'];

function jsonOf(path) {
  const bytes = readFileSync(join(ASSETS, path));
  return JSON.parse(path.endsWith('.glb') ? bytes.subarray(20, 20 + bytes.readUInt32LE(12)) : bytes);
}

/** Node decodes no image, so the model is loaded without them. */
function loadBare(name) {
  const path = `gltf-extensions/${name}/${name}.gltf`;
  const json = jsonOf(path);
  for (const texture of json.textures ?? []) delete texture.source;
  const buffers = json.buffers.map(({ uri }) => [uri, readFileSync(join(ASSETS, dirname(path), uri))]);
  return loadGltf(new Map([[path, new Blob([JSON.stringify(json)])], ...buffers]));
}

// The sample models are not in the repository.
(existsSync(ASSETS) ? describe : describe.skip)('the sample models', () => {
  test('none has an ignored extension other than metadata', async () => {
    const paths = readdirSync(ASSETS, { recursive: true }).filter((path) => /\.(gltf|glb)$/.test(path));
    const ignored = [];
    for (const path of paths) {
      const { asset, extensionsUsed, extensionsRequired } = jsonOf(path);
      const model = await loadGltf(new Blob([JSON.stringify({ asset, extensionsUsed, extensionsRequired })]));
      for (const name of model.ignoredExtensions) if (!METADATA.includes(name)) ignored.push(`${path}: ${name}`);
    }
    expect(paths.length).toBeGreaterThan(0);
    expect(ignored).toEqual([]);
  });

  test.each([
    ['AnimatedColorsCube', 'material.color'],
    ['LightVisibility', 'visible'],
  ])('%s has a track of %s, and skips none', async (name, property) => {
    const { animations, warnings } = await loadBare(name);
    expect(animations[0].tracks.map((track) => track.property)).toContain(property);
    expect(warnings).toEqual([]);
  });
});
