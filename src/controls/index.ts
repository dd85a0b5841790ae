export type { OrbitLimits, Limit } from './orbit';
export { OrbitControls, type OrbitControlsOptions, type OrbitSpeeds } from './orbit-controls';
