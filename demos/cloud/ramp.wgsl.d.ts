// Generated from ramp.wgsl by diptych/rollup.
import type { ShaderSource } from 'diptych';

declare const source: ShaderSource<{
  measure: 'vec3';
  range: 'vec2';
}, 'ramp'>;
export default source;
