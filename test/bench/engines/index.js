import { SCENES } from '../scenes/index.js';

export const APIS = ['webgl2', 'webgpu'];

const ALL = Object.keys(SCENES);
const WORLDS = ALL.filter((name) => ['primitives', 'instances'].includes(SCENES[name].kind) && !SCENES[name].against);
export const MAIN_SCENES = ['static', 'moving', 'instanced', 'unique', 'transparent', 'quads'];

/**
 * Each has an adapter, `engines/<name>.js`, and those that draw `cube` an app, `cubes/<name>.js`. An adapter exports a
 * function for each kind of scene: `async (description, { container, api })` builds the scene, and returns the
 * function that updates and draws one frame. Only a `peer` sets a target.
 */
export const ENGINES = {
  'diptych': { label: 'Diptych', scenes: [...ALL, 'cube'] },
  'three': { label: 'three.js', peer: true, scenes: [...WORLDS, 'crowd', 'product', 'cube'] },
  'playcanvas': { label: 'PlayCanvas', peer: true, scenes: [...WORLDS, 'cube'] },
  'pixi': { label: 'PixiJS', peer: true, scenes: ['quads'] },
  'three-bundle': { label: 'three.js, BundleGroup', scenes: ['static', 'unique'], apis: ['webgpu'] },
  'three-batched': { label: 'three.js, BatchedMesh', scenes: ['assembly'] },
  'pixi-particles': { label: 'PixiJS, ParticleContainer', scenes: ['quads'] },
  'floor': { label: 'Floor', scenes: [...MAIN_SCENES, 'cube'] },
};

export function draws({ engine, scene, api }) {
  const { scenes, apis = APIS } = ENGINES[engine];
  return scenes.includes(scene) && apis.includes(api);
}
