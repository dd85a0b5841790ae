// Generated from structs.wgsl by diptych/rollup.
import type { ShaderSource } from 'diptych';

declare const source: ShaderSource<{
  time: 'float';
  one: 'int';
  points: ['vec4', 4];
  weights: ['vec4', 4];
}, never>;
export default source;
