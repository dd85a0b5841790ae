import { useBrowser } from '../support/browser.js';

const open = useBrowser();
const near = (numbers, places = 3) => numbers.map((value) => expect.closeTo(value, places));
const EYE = [4, 3, 5];

/** Handles of 100 pixels on a node at the origin, beside orbit controls. The node's parent is turned and mirrored. */
async function setUp(orthographic = false) {
  const html = '<div id="view" style="width:400px;height:400px"></div><style>body{margin:0}</style>';
  const page = await open({ html, viewport: { width: 600, height: 600, hasTouch: true } });
  const length = await page.evaluate(async (flat, position) => {
    const D = await import('diptych');
    const view = document.querySelector('#view');
    const renderer = await D.createRenderer({ target: view, backends: ['webgl2'], samples: 1 });
    const camera = flat ? new D.OrthographicCamera({ height: 8 }) : new D.PerspectiveCamera({ fov: 90 });
    camera.transform.setPosition(...position);
    const scene = new D.Scene();
    const node = scene.add(new D.Group({ rotation: [0, 1, 0, 1], scale: [-2, 2, 2] })).add(new D.Group());
    const controls = new D.OrbitControls(camera, view, { damping: 0 });
    window.commits = 0;
    const onCommit = () => window.commits++;
    window.handles = new D.TransformHandles(renderer, camera, view, { node, size: 100, onCommit });
    Object.assign(window, { camera, controls, node });
    window.handles.draw();
    renderer.render(scene, camera);
    return flat ? 2 : Math.hypot(...position) / 2;
  }, orthographic, EYE);

  /** Points are in lengths of a handle. */
  page.pixel = (point) => page.evaluate((at) => window.camera.project(at).slice(0, 2), point.map((x) => x * length));
  page.set = (settings) => page.evaluate((given) => void Object.assign(window.handles, given), settings);
  page.state = () => page.evaluate((unit) => {
    const { node: { transform }, camera, controls, commits, handles } = window;
    controls.update();
    const [at, x] = [transform.worldPosition.map((part) => part / unit), [...transform.worldMatrix.subarray(0, 3)]];
    return { at, x, scale: transform.scale, eye: camera.transform.position, commits, grabbed: handles.grabbed };
  }, length);
  page.drag = async (from, to, beforeRelease) => {
    await page.mouse.move(...(await page.pixel(from)));
    await page.mouse.down();
    await page.mouse.move(...(await page.pixel(to)), { steps: 2 });
    await beforeRelease?.();
    await page.mouse.up();
    const state = await page.state();
    await page.evaluate(() => void window.node.transform.setPosition(0, 0, 0).setRotation(0, 0, 0, 1).setScale(1));
    return state;
  };
  return page;
}

test.each([false, true])('the grabbed point of any handle stays under the pointer (ortho: %p)', async (flat) => {
  const page = await setUp(flat);
  const still = { eye: near(EYE), grabbed: true };
  expect(await page.drag([0.4, 0, 0], [1.2, 0, 0])).toMatchObject({ at: near([0.8, 0, 0]), commits: 1, ...still });
  expect(await page.drag([0, 0, 0.9], [0, 0, -2])).toMatchObject({ at: near([0, 0, -2.9]), ...still });
  expect(await page.drag([0.4, 0, 0.4], [-1, 0, 0.6])).toMatchObject({ at: near([-1.4, 0, 0.2]), ...still });

  // The node's X is 2 long, and points along the world's Z. A quarter turn about Y takes that to X.
  await page.set({ mode: 'turn' });
  expect(await page.drag([0.6, 0, 0.8], [0.8, 0, -0.6])).toMatchObject({ x: near([2, 0, 0]), ...still });
  await page.set({ mode: 'scale' });
  expect(await page.drag([0, 0, 0.5], [0, 0, 0.8])).toMatchObject({ scale: near([1.6, 1, 1]), ...still });
  await page.set({ snap: { scale: 0.5 } });
  expect(await page.drag([0, 0, 0.5], [0, 0, 0.8])).toMatchObject({ scale: [1.5, 1, 1], commits: 6 });

  const beside = await page.drag([0, -1, 0], [0, -1, 1]);
  expect(beside).toMatchObject({ scale: [1, 1, 1], grabbed: false, commits: 6 });
  expect(beside.eye).not.toEqual(near(EYE));
});

test('Escape undoes a drag, and so does a second finger, whose pinch then zooms', async () => {
  const page = await setUp();
  const undone = { at: near([0, 0, 0]), commits: 0 };
  const escape = async () => {
    await page.keyboard.press('Escape');
    await page.mouse.move(10, 10);
  };
  expect(await page.drag([0.5, 0, 0], [1, 0, 0], escape)).toMatchObject({ ...undone, eye: near(EYE) });

  const first = await page.touchscreen.touchStart(...(await page.pixel([0, 0.3, 0])));
  await first.move(...(await page.pixel([0, 0.8, 0])));
  await page.waitForFunction(() => window.node.transform.position[1] > 0);
  const second = await page.touchscreen.touchStart(200, 250);
  await second.move(200, 380);
  await first.move(200, 20);
  for (const finger of [first, second]) await finger.end();
  const state = await page.state();
  expect(state).toMatchObject(undone);
  expect(Math.hypot(...state.eye)).toBeLessThan(Math.hypot(...EYE) / 2);
});
