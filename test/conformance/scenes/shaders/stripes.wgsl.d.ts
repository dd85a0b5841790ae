// Generated from stripes.wgsl by diptych/rollup.
import type { ShaderSource } from 'diptych';

declare const source: ShaderSource<{
  colors: ['vec4', 2];
  width: 'float';
}, 'picture'>;
export default source;
