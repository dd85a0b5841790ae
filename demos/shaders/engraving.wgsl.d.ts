// Generated from engraving.wgsl by diptych/rollup.
import type { ShaderSource } from 'diptych';

declare const source: ShaderSource<{
  coverage: 'float';
  pitch: 'float';
}, never>;
export default source;
