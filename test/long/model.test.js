import fc from 'fast-check';
import { BACKENDS, useLifecycleBrowser } from '../support/lifecycle.js';

const open = useLifecycleBrowser({ modules: { model: 'test/support/model-page.js' } });

const node = fc.nat(5);
const asset = fc.nat(2);
const renderer = fc.nat(2);
const backend = fc.constantFrom(...BACKENDS);
const offset = fc.integer({ min: -8, max: 8 }).map((eighths) => eighths / 8);
const side = fc.integer({ min: 16, max: 80 });

const STEPS = {
  add: { node },
  remove: { node },
  reparent: { node, parent: node },
  move: { node, to: fc.tuple(offset, offset, fc.constantFrom(1, -1, 0.5, 2)) },
  toggle: { node },
  assign: { node, mesh: asset, material: fc.option(asset, { nil: undefined, freq: 2 }) },
  editMaterial: {
    material: asset,
    color: fc.constantFrom('#ffffff', '#e0a020', '#20a0e0'),
    opacity: fc.constantFrom(1, 0.5),
    textured: fc.boolean(),
  },
  editMesh: { mesh: asset, shape: fc.nat(1), material: asset },
  editTexture: { shade: fc.nat(255) },
  disposeMesh: { mesh: asset },
  disposeMaterial: { material: asset },
  disposeTexture: {},
  resize: { size: fc.tuple(side, side) },
  switch: { renderer, to: backend },
  lose: {},
  join: { to: backend },
  leave: { renderer },
  paint: { renderer },
  capture: { renderer, size: fc.tuple(side, side) },
  starve: {},
};

const step = fc.oneof(
  ...Object.entries(STEPS).map(([name, fields]) => fc.record({ do: fc.constant(name), look: fc.boolean(), ...fields })),
);

const { MODEL_SEED = 1, MODEL_RUNS = 5 } = process.env;

test('whatever befalls a scene and its renderers, every picture is that of the same scene built afresh', async () => {
  const page = await open();
  const property = fc.asyncProperty(backend, fc.array(step, { maxLength: 60, size: 'max' }), async (...run) => {
    expect(await page.evaluate(async (given) => (await import('model')).play(...given), run)).toEqual([]);
    // The browser itself reports the draws of a frame that used a failed allocation.
    if (run[1].some((each) => each.do === 'starve')) page.errors.length = 0;
  });
  await fc.assert(property, { seed: Number(MODEL_SEED), numRuns: Number(MODEL_RUNS) });
}, MODEL_RUNS * 30_000);
