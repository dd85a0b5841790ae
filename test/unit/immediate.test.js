import { Gizmos, PerspectiveCamera, Scene, Sprites, Texture, Transform, Triangles, Ui, UnlitMaterial } from 'diptych';
import { UiBatches } from '../../src/immediate/ui/ui-batches';
import { COLOR, IMAGE, RECT_LENGTH, UiFrame } from '../../src/immediate/ui/ui-frame';
import { fault, useRecorder } from '../support/core.js';

const start = useRecorder();
const view = () => [new Scene(), new PerspectiveCamera({ position: [0, 0, 5] })];
const texel = (name) => new Texture({ name, width: 1, height: 1, data: [255, 255, 255, 255] });
const SQUARE = { min: [0, 0], max: [10, 10] };
const positions = [0, 0, 0, 1, 0, 0, 0, 1, 0];

/** Returns a function that makes one call of each kind: seven triangles in four draws. */
function oneOfEach(renderer, texture) {
  const [ui, gizmos, sprites, triangles] = [Ui, Gizmos, Sprites, Triangles].map((Kind) => new Kind(renderer));
  return () => {
    ui.rect({ ...SQUARE, texture });
    gizmos.line([0, 0, 0], [1, 1, 1]);
    sprites.draw({ texture });
    triangles.draw({ positions, texture });
  };
}

test('calls are in the next frame, and not in the one after', async () => {
  const { renderer, frame } = await start();
  oneOfEach(renderer)();
  expect(frame(...view())).toMatchObject({ drawCalls: 4, triangles: 7 });
  expect(frame(...view())).toMatchObject({ drawCalls: 0, triangles: 0 });
});

test('a resize redraws the last frame, without the calls made since', async () => {
  const { renderer, frame } = await start();
  const call = oneOfEach(renderer);
  call();
  frame(...view());
  call();
  call();
  renderer.setSize(31, 17);
  expect(renderer.stats.triangles).toBe(7);
  expect(frame(...view()).triangles).toBe(14);
});

test('what is in the world is drawn in each view of the scene, and the UI once', async () => {
  const { renderer, frame } = await start();
  const [scene, camera] = view();
  oneOfEach(renderer)();
  expect(frame([{ scene, camera }, { scene, camera }]).triangles).toBe(2 * 5 + 2);
});

test('a steady frame creates nothing, and frames with no calls give back what the calls needed', async () => {
  const { renderer, gpu, frame } = await start();
  const shown = view();
  const texture = texel();
  const call = oneOfEach(renderer, texture);
  const rest = () => Array.from({ length: 130 }, () => frame(...shown)).at(-1);
  call();
  const busy = frame(...shown);
  call();
  frame(...shown);
  expect(gpu.created).toEqual([]);
  const idle = rest();
  expect(idle.textures).toBe(busy.textures - 6);
  call();
  frame(...shown);
  expect(rest()).toEqual(idle);
});

test('a disposed texture is reported by name, and the rest of the frame is drawn', async () => {
  const { renderer, frame } = await start();
  const texture = texel('Icon');
  oneOfEach(renderer, texture)();
  oneOfEach(renderer)();
  texture.dispose();
  expect(() => frame(...view())).toThrow(fault('disposed', 'Icon'));
  expect(renderer.stats.triangles).toBe(13);
});

test('opaque triangles that differ in nothing else share a draw, as do many transforms', async () => {
  const { renderer, frame } = await start();
  const triangles = new Triangles(renderer);
  const transforms = Array.from({ length: 50 }, (_, x) => new Transform({ position: [x, 0, 0] }));
  for (let i = 0; i < 100; i++) triangles.draw({ positions, color: [i / 100, 0, 0] });
  triangles.draw({ positions, transforms, material: new UnlitMaterial() });
  expect(frame(...view())).toMatchObject({ drawCalls: 2, triangles: 150 });
});

test.each([
  ['a colour name', (r) => new Ui(r).rect({ ...SQUARE, color: 'red' }), 'invalid-value', 'Ui.rect: color'],
  ['a missing corner', (r) => new Ui(r).rect({ min: [0, 0] }), 'invalid-value', 'max'],
  ['a URL for a texture', (r) => new Sprites(r).draw({ texture: 'a.png' }), 'invalid-value', 'a Texture'],
  ['a flat point', (r) => new Gizmos(r).line([0, 0], [1, 1]), 'invalid-value', '3 numbers'],
  ['a grid too fine', (r) => new Gizmos(r).grid({ divisions: 1e9 }), 'invalid-value', 'divisions'],
  ['a wild index', (r) => new Triangles(r).draw({ positions, indices: [0, 1, 3] }), 'invalid-geometry', 'indices[2]'],
  ['a renderer not yet awaited', (r) => new Ui(Promise.resolve(r)), 'invalid-value', 'createRenderer'],
])('%s throws at the call, and adds nothing', async (_, call, code, words) => {
  const { renderer, frame } = await start();
  expect(() => call(renderer)).toThrow(fault(code, words));
  expect(frame(...view()).triangles).toBe(0);
});

test('a call on a disposed renderer throws', async () => {
  const { renderer } = await start();
  const call = oneOfEach(renderer);
  renderer.dispose();
  expect(call).toThrow(fault('renderer-disposed'));
});

test.each([1, 2, 3])('grouping keeps overlapping rects in order of z and call, and saves draws (seed %d)', (seed) => {
  const random = (below) => (seed = (seed * 48271) % 2147483647) % below;
  const textures = Array.from({ length: 30 }, () => texel());
  const frame = new UiFrame();
  const rects = Array.from({ length: 400 }, (_, call) => {
    const min = [random(500) - 50, random(500) - 50];
    const max = min.map((low) => low + 1 + random(40));
    const rect = { min, max, z: random(3) - 1, texture: textures[random(33)] };
    frame.addRect(rect);
    frame.quads.words[call * RECT_LENGTH + COLOR] = call;
    return { ...rect, call };
  });
  const planner = new UiBatches();
  const { words } = planner.plan(frame, 400, 400, 1);
  const drawn = rects.map((_, turn) => rects[words[turn * RECT_LENGTH + COLOR]]);
  const overlap = (a, b) => [0, 1].every((axis) => a.min[axis] < b.max[axis] && b.min[axis] < a.max[axis]);
  const isOver = (a, b) => overlap(a, b) && (a.z - b.z || a.call - b.call) > 0;

  expect(new Set(drawn).size).toBe(400);
  expect(drawn.filter((rect, turn) => drawn.slice(turn + 1).some((later) => isOver(rect, later)))).toEqual([]);
  for (const { set, first, count } of planner.batches) {
    const images = drawn.slice(first, first + count).map((_, i) => words[(first + i) * RECT_LENGTH + IMAGE]);
    expect(images.filter((image) => image && (image - 1) >> 3 !== set)).toEqual([]);
  }
  expect(planner.count).toBeLessThan(40);
});

test("the frustum of a camera that has never drawn has the canvas's aspect", async () => {
  const { renderer } = await start();
  const aspects = [];
  class Watched extends PerspectiveCamera {
    projectionMatrix(aspect, out) {
      aspects.push(aspect);
      return super.projectionMatrix(aspect, out);
    }
  }
  renderer.setSize(60, 20);
  new Gizmos(renderer).frustum(new Watched());
  expect(aspects).toEqual([3]);
});
