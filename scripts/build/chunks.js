import { join, relative } from 'node:path';
import { ROOT } from './entry-points.js';

/** The modules that a page fetches together, by the module that stands for both. Paths are from the root. */
const PAIRS = {
  'webgpu-and-wgsl.js': ['backends/webgpu/index.ts', 'src/shading/wgsl-language.ts'],
  'webgl2-and-glsl.js': ['backends/webgl2/index.ts', 'src/shading/glsl-language.ts'],
};

/** A Rollup plugin that has an app's bundler put each driver in one chunk with its language. */
export function chunks() {
  return {
    name: 'chunks',
    async resolveDynamicImport(specifier, importer) {
      const target = typeof specifier === 'string' && (await this.resolve(specifier, importer));
      const path = target && relative(ROOT, target.id).replaceAll('\\', '/');
      const name = Object.keys(PAIRS).find((each) => PAIRS[each].includes(path));
      return name && join(ROOT, name);
    },
    load: (id) => PAIRS[relative(ROOT, id)]?.map((path) => `export * from './${path}';`).join('\n'),
  };
}
