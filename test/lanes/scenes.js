import { driverChecks, modelScene, scenes } from 'diptych/conformance';
import { foxScenes } from './fox-scene.js';

const MODELS = {
  plain: 'BoxTextured/BoxTextured.glb',
  skinned: 'Fox/Fox.glb',
  draco: 'BoxDraco/Box_Draco.glb',
  meshopt: 'BoxTexturedMeshopt/BoxTextured_meshopt.glb',
  ktx2: 'CesiumBalloonKTX2/CesiumBalloonKTX2.glb',
};

/** What each browser lane runs: the suite, a model of each kind, and the fox. `assets` is their folder's URL. */
export function laneScenes(assets) {
  const models = Object.entries(MODELS).map(([kind, file]) => modelScene(`models/${kind}`, `${assets}/gltf/${file}`));
  return [...scenes, ...driverChecks, ...models, ...foxScenes(assets)];
}
