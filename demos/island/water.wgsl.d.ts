// Generated from water.wgsl by diptych/rollup.
import type { ShaderSource } from 'diptych';

declare const source: ShaderSource<{
  time: 'float';
  foam: 'float';
}, never>;
export default source;
