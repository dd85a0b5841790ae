// Generated from ground.wgsl by diptych/rollup.
import type { ShaderSource } from 'diptych';

declare const source: ShaderSource<{
  sand: 'vec3';
  grass: 'vec3';
  cliff: 'vec3';
  path: 'vec3';
  petal: 'vec3';
}, 'paint'>;
export default source;
