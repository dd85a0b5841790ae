// Generated from mirror.wgsl by diptych/rollup.
import type { ShaderSource } from 'diptych';

declare const source: ShaderSource<{
  gain: 'float';
  lift: 'float';
}, 'gel'>;
export default source;
