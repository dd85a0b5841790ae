// Generated from slide.wgsl by diptych/rollup.
import type { ShaderSource } from 'diptych';

declare const source: ShaderSource<{
  input: 'float';
  tint1: 'vec3';
  steps: 'int';
}, 'heights'>;
export default source;
