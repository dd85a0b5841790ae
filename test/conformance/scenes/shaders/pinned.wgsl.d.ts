// Generated from pinned.wgsl by diptych/rollup.
import type { ShaderSource } from 'diptych';

declare const source: ShaderSource<{
  pixels: 'vec2';
  away: 'float';
}, never>;
export default source;
