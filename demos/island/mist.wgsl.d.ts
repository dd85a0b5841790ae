// Generated from mist.wgsl by diptych/rollup.
import type { ShaderSource } from 'diptych';

declare const source: ShaderSource<{
  time: 'float';
  softness: 'float';
}, never>;
export default source;
