export { PhysicalMaterial, type PhysicalMaterialOptions } from './physical-material';
