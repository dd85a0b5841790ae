// Generated from dissolve.wgsl by diptych/rollup.
import type { ShaderSource } from 'diptych';

declare const source: ShaderSource<{
  progress: 'float';
  edgeColor: 'vec4';
}, 'noise'>;
export default source;
