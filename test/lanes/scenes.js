import { modelScene, scenes } from 'diptych/conformance';

const MODELS = {
  plain: 'BoxTextured/BoxTextured.glb',
  skinned: 'Fox/Fox.glb',
  draco: 'BoxDraco/Box_Draco.glb',
  meshopt: 'BoxTexturedMeshopt/BoxTextured_meshopt.glb',
  ktx2: 'CesiumBalloonKTX2/CesiumBalloonKTX2.glb',
};

/** What each browser lane runs: the whole suite, and a model of each kind. `assets` is the URL of their folder. */
export function laneScenes(assets) {
  const models = Object.entries(MODELS).map(([kind, file]) => modelScene(`models/${kind}`, `${assets}/gltf/${file}`));
  return [...scenes, ...models];
}
