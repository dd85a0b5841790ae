import { bundleSource } from '../../scripts/build/esbuild-source.js';
import { openSuite } from '../conformance/cli/suite.ts';

const SCENE = 'shading/metallic-roughness-follows-gltf';

test.each([
  ['WGSL', 'const PI = 3.14159265', 'webgpu'],
  ['GLSL', 'const float PI = 3.14159265', 'webgl2'],
])('a constant changed only in %s fails the suite', async (_, constant, backend) => {
  const { files, imports } = await bundleSource();
  for (const [path, bytes] of Object.entries(files)) {
    files[path] = Buffer.from(bytes).toString().replace(constant, constant.replace('3.14159265', '2.9'));
  }
  const suite = await openSuite({ files, imports }, { resilience: 'off' });
  const { failures } = await suite.run(SCENE).finally(suite.close);
  const blamed = failures.map((failure) => failure.split(/[,:]/)[0]);
  expect(new Set(blamed)).toEqual(new Set([backend, 'webgl2 against webgpu']));
});
