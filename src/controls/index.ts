export type { HandleMode, HandleSnap } from './handles/settings';
export { TransformHandles, type TransformHandlesOptions } from './handles/transform-handles';
export type { OrbitLimits, Limit } from './orbit';
export { OrbitControls, type FlightOptions, type OrbitControlsOptions, type OrbitSpeeds } from './orbit-controls';
export type { FrameOptions, OrbitView } from './framing';
