export { loadGltf, type LoadGltfOptions } from './load-gltf';
export type { GltfInfo, GltfModel, InstantiateOptions } from './model';
export type { ModelNode } from './model-node';
export type { GltfSource } from './source';
