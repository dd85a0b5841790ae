import { driverChecks, modelScene, scenes } from 'diptych/conformance';
import { foxScenes } from './fox-scene.js';
import { thumbnailsScene } from './thumbnails-scene.js';

const MODELS = {
  plain: 'BoxTextured/BoxTextured.glb',
  skinned: 'Fox/Fox.glb',
  draco: 'BoxDraco/Box_Draco.glb',
  meshopt: 'BoxTexturedMeshopt/BoxTextured_meshopt.glb',
  ktx2: 'CesiumBalloonKTX2/CesiumBalloonKTX2.glb',
};

/**
 * Some of the files ask for the nearest texel. On the border between two, the last bit of a coordinate picks one, and
 * that bit differs between the two versions of Mesa under Firefox's WebGPU and its WebGL2. Linear filters have no such
 * jump, so the pictures can be compared exactly.
 */
function filterLinearly({ textures }) {
  for (const texture of textures) texture.setSampling({ filter: 'linear', minFilter: 'linear' });
}

/** What each browser lane runs: the suite, a model of each kind, and the foxes. `assets` is their folder's URL. */
export function laneScenes(assets) {
  const models = Object.entries(MODELS).map(([kind, file]) =>
    modelScene(`models/${kind}`, `${assets}/gltf/${file}`, filterLinearly),
  );
  return [...scenes, ...driverChecks, ...models, ...foxScenes(assets), thumbnailsScene(assets)];
}
