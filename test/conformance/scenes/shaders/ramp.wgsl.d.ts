// Generated from ramp.wgsl by diptych/rollup.
import type { ShaderSource } from 'diptych';

declare const source: ShaderSource<Record<never, never>, 'ramp' | 'volume'>;
export default source;
