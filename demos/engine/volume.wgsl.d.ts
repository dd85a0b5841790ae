// Generated from volume.wgsl by diptych/rollup.
import type { ShaderSource } from 'diptych';

declare const source: ShaderSource<{
  centre: 'vec3';
  size: 'vec3';
  cut: 'float';
  threshold: 'float';
  turn: 'float';
}, 'field' | 'ramp'>;
export default source;
