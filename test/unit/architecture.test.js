import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PerspectiveCamera, Primitive, Scene, cube } from 'diptych';
import { ROOT } from '../../scripts/build/entry-points.js';
import { codeBlocks } from '../../scripts/code-blocks.js';
import { useRecorder } from '../support/core.js';

const start = useRecorder();

/** The page's examples import from ../src, so they run from a folder beside it. */
async function importExamples() {
  const blocks = codeBlocks(readFileSync(join(ROOT, 'docs/architecture.md'), 'utf8'), 'ts');
  const exported = {};
  mkdirSync(join(ROOT, 'build'), { recursive: true });
  for (const [index, { code }] of blocks.entries()) {
    const file = join(ROOT, `build/architecture-example-${index}.ts`);
    writeFileSync(file, code);
    Object.assign(exported, await import(file));
  }
  return exported;
}

test("the architecture page's pass, material and drawable all draw", async () => {
  const { dim, NormalMaterial, Backdrop } = await importExamples();
  const { renderer, gpu, frame } = await start();
  const scene = new Scene();
  scene.add(new Primitive(cube(), { material: new NormalMaterial() }));
  scene.add(new Backdrop());
  renderer.effects = [dim];
  frame(scene, new PerspectiveCamera({ position: [0, 0, 5] }));
  const labels = gpu.draws.map(({ pipeline }) => pipeline.label);
  expect(labels).toEqual(['Backdrop', 'NormalMaterial', 'Limit edges', 'Dim', 'Output']);
});
