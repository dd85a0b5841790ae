// Generated from cut.wgsl by diptych/rollup.
import type { ShaderSource } from 'diptych';

declare const source: ShaderSource<{
  edge: 'float';
}, never>;
export default source;
