export { AmbientOcclusion, type AmbientOcclusionOptions } from './ambient-occlusion';
export { Bloom, type BloomOptions } from './bloom';
export { Outline, type OutlineOptions } from './outline';
