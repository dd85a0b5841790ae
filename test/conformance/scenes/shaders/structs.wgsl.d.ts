// Generated from structs.wgsl by diptych/rollup.
import type { ShaderSource } from 'diptych';

declare const source: ShaderSource<{
  time: 'float';
  first: 'int';
  points: ['vec4', 120];
  weights: ['vec4', 120];
}, never>;
export default source;
