export type { OrbitLimits, Limit } from './orbit';
export { OrbitControls, type FrameOptions, type OrbitControlsOptions, type OrbitSpeeds } from './orbit-controls';
