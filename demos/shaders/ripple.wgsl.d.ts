// Generated from ripple.wgsl by diptych/rollup.
import type { ShaderSource } from 'diptych';

declare const source: ShaderSource<{
  time: 'float';
  height: 'float';
  trough: 'vec3';
  crest: 'vec3';
}, never>;
export default source;
