import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** The source of each entry point that runs in a page, by specifier. */
export const ENTRY_POINTS = {
  'diptych': join(ROOT, 'src/index.ts'),
  'diptych/backend': join(ROOT, 'src/backend/index.ts'),
  'diptych/gltf': join(ROOT, 'src/gltf/index.ts'),
  'diptych/webgpu': join(ROOT, 'backends/webgpu/index.ts'),
  'diptych/webgl2': join(ROOT, 'backends/webgl2/index.ts'),
  'diptych/conformance': join(ROOT, 'test/conformance/index.ts'),
};
