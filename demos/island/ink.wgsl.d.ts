// Generated from ink.wgsl by diptych/rollup.
import type { ShaderSource } from 'diptych';

declare const source: ShaderSource<Record<never, never>, never>;
export default source;
