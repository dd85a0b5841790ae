// Generated from custom-language.wgsl by diptych/rollup.
import type { ShaderSource } from 'diptych';

declare const source: ShaderSource<{
  length: 'float';
  sample: 'uint';
  half: 'vec2';
}, 'texture' | 'mix'>;
export default source;
