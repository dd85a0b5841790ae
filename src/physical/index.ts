export type { PhysicalMaterialOptions } from './options';
export { PhysicalMaterial } from './physical-material';
