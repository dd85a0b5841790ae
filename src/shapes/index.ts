export { capsule, type CapsuleOptions } from './capsule';
export { cone, type ConeOptions } from './cone';
export { cube, type CubeOptions } from './cube';
export { cylinder, type CylinderOptions } from './cylinder';
export type { ShapeOptions } from './options';
export { plane, type PlaneOptions } from './plane';
export { quad, type QuadOptions } from './quad';
export { sphere, type SphereOptions } from './sphere';
export { torus, type TorusOptions } from './torus';
