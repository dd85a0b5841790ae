// Generated from kinds.wgsl by diptych/rollup.
import type { ShaderSource } from 'diptych';

declare const source: ShaderSource<{
  kind: 'int';
  at: 'vec3';
  level: 'float';
  base: 'float';
}, 'flat' | 'stack' | 'volume'>;
export default source;
