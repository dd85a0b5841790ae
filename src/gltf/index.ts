export { loadGltf, type LoadGltfOptions } from './load-gltf';
export type { GltfInfo, GltfModel } from './model';
export type { ModelNode } from './model-node';
export type { GltfSource } from './source';
