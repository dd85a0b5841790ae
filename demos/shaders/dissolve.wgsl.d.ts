// Generated from dissolve.wgsl by diptych/rollup.
import type { ShaderSource } from 'diptych';

declare const source: ShaderSource<{
  threshold: 'float';
  ember: 'vec3';
}, 'noise'>;
export default source;
