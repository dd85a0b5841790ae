import { useBrowser } from '../support/browser.js';

const open = useBrowser();
const near = (numbers, places = 3) => numbers.map((value) => expect.closeTo(value, places));
const html = `<div id="view" style="position:relative;width:200px;height:400px">
  <canvas width="200" height="400"></canvas><input style="position:absolute;left:0;top:0;width:40px;height:20px">
</div><div style="height:3000px"></div>`;

/**
 * Controls on a view 400 pixels high, where a drag of 100 pixels is a quarter turn. The camera stands at (0, 0, 10) and
 * sees 20 units from top to bottom there, so a unit is 20 pixels.
 */
async function setUp({ orthographic = false, ...options } = {}) {
  const page = await open({ html, viewport: { width: 800, height: 600, hasTouch: true } });
  await page.evaluate(async (flat, settings) => {
    const { OrbitControls, OrthographicCamera, PerspectiveCamera } = await import('diptych');
    const camera = flat ? new OrthographicCamera({ height: 20 }) : new PerspectiveCamera({ fov: 90 });
    camera.transform.setPosition(0, 0, 10);
    window.changes = 0;
    const onChange = () => window.changes++;
    window.controls = new OrbitControls(camera, document.querySelector('#view'), { damping: 0, ...settings, onChange });
  }, orthographic, options);

  /** Waits until the camera has stood still for three frames. */
  page.rest = () => page.evaluate(async () => {
    for (let quiet = 0; quiet < 3; ) {
      const before = window.changes;
      await new Promise(requestAnimationFrame);
      quiet = window.changes === before ? quiet + 1 : 0;
    }
    const { camera, target, dragged } = window.controls;
    const { changes, scrollY } = window;
    return { position: camera.transform.worldPosition, height: camera.height, target, dragged, changes, scrollY };
  });
  page.drag = async (x, y, button = 'left') => {
    await page.mouse.move(100, 200);
    await page.mouse.down({ button });
    await page.mouse.move(100 + x, 200 + y, { steps: 2 });
    await page.mouse.up({ button });
    return page.rest();
  };
  page.wheel = async (deltaY) => {
    await page.mouse.move(100, 200);
    await page.mouse.wheel({ deltaY });
    return page.rest();
  };
  return page;
}

test('a drag turns the scene with the pointer, even past the edge, and a click does not', async () => {
  const page = await setUp();
  expect(await page.drag(300, 0)).toMatchObject({ position: near([10, 0, 0]), dragged: true });
  expect(await page.drag(0, 50)).toMatchObject({ position: near([50 ** 0.5, 50 ** 0.5, 0]), target: [0, 0, 0] });
  const { changes } = await page.rest();
  await page.mouse.move(50, 50);
  expect(await page.drag(0, 0)).toMatchObject({ changes, dragged: false });
});

test.each([false, true])('a right drag carries the target along, and the wheel zooms (ortho: %p)', async (flat) => {
  const page = await setUp({ orthographic: flat });
  expect(await page.drag(40, 20, 'right')).toMatchObject({ position: near([-2, 1, 10]), target: near([-2, 1, 0]) });
  const factor = Math.exp(0.3);
  const zoomed = flat
    ? { position: near([-2, 1, 10]), height: expect.closeTo(20 * factor) }
    : { position: near([-2, 1, 10 * factor]) };
  expect(await page.wheel(300)).toMatchObject({ ...zoomed, scrollY: 0 });
});

test.each([false, true])('a flight passes the views between, and rests at its end (ortho: %p)', async (flat) => {
  const page = await setUp({ orthographic: flat });
  const { arrived, radii } = await page.evaluate(async (height) => {
    const { controls } = window;
    const radii = [];
    // The clock moves a tenth of a second at each change, however slow the machine is.
    performance.now = () => 100 * radii.length;
    controls.onChange = () => radii.push(Math.hypot(...controls.camera.transform.position));
    return { arrived: await controls.flyTo({ position: [40, 0, 0], height }, { duration: 0.4 }), radii };
  }, flat ? 5 : undefined);
  expect([arrived, radii.length, radii[0], radii[2]]).toEqual([true, 5, ...near([10, 20])]);
  expect(await page.rest()).toMatchObject({ position: near([40, 0, 0]), ...(flat && { height: 5 }) });
});

test('input, another flight or a move by the app cuts a flight short, and reduced motion skips it', async () => {
  const page = await setUp();
  await page.evaluate(() => {
    window.fly = () => (window.flight = window.controls.flyTo({ position: [10, 0, 0] }, { duration: 1e6 }));
    window.fly();
  });
  await page.wheel(100);
  expect(await page.evaluate(async () => {
    const ends = [window.flight, window.fly(), window.fly()];
    window.controls.camera.transform.setPosition(0, 0, 10);
    return [...(await Promise.all(ends)), window.controls.flying];
  })).toEqual([false, false, false, false]);

  await page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
  expect(await page.evaluate(async () => {
    const { cube, Primitive } = await import('diptych');
    const flight = window.controls.flyTo(new Primitive(cube(), { position: [1, 2, 3] }), { duration: 1e6 });
    return [window.controls.target, await flight];
  })).toEqual([[1, 2, 3], true]);
});

test('one finger turns, and two pinch and pan', async () => {
  const page = await setUp();
  const swipe = async (...paths) => {
    const fingers = [];
    for (const [x, y] of paths) fingers.push(await page.touchscreen.touchStart(x, y));
    for (const [i, [, , x, y]] of paths.entries()) await fingers[i].move(x, y);
    for (const finger of fingers) await finger.end();
    return page.rest();
  };
  expect(await swipe([150, 200, 50, 200])).toMatchObject({ position: near([10, 0, 0]) });
  const pinched = await swipe([80, 200, 80, 200], [120, 200, 160, 200]);
  expect(pinched.position[0]).toBeCloseTo(5);
  // The two fingers' moves may fall in different frames, between which the gap and so the zoom differ a little.
  const panned = await swipe([10, 200, 10, 240], [190, 200, 190, 240]);
  expect([panned.position[0], panned.target[1], panned.scrollY]).toEqual(near([5, 1, 0], 1));
});

test('arrows turn, with Shift they pan, and plus zooms; a field laid over the view keeps its own input', async () => {
  const page = await setUp();
  await page.click('input');
  await page.keyboard.type('-');
  await page.mouse.wheel({ deltaY: -100 });
  expect(await page.rest()).toMatchObject({ changes: 0 });
  expect(await page.$eval('input', ({ value }) => value)).toBe('-');

  await page.mouse.click(100, 200);
  for (let i = 0; i < 5; i++) await page.keyboard.press('ArrowRight');
  expect(await page.rest()).toMatchObject({ position: near([10, 0, 0]) });
  await page.keyboard.down('Shift');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.up('Shift');
  expect(await page.rest()).toMatchObject({ target: near([0, -1, 0]), scrollY: 0 });
  await page.keyboard.press('+');
  expect(await page.rest()).toMatchObject({ position: near([10 * Math.exp(-0.1), -1, 0]) });
});

test('limits hold, an azimuth range may lie across the back, and the pole is never crossed', async () => {
  const page = await setUp({ limits: { distance: [2, 8], polar: [0, Math.PI / 2], azimuth: [0, 1.5 * Math.PI] } });
  expect(await page.wheel(400)).toMatchObject({ position: near([0, 0, 8]) });
  expect(await page.drag(20, -50)).toMatchObject({ position: near([0, 0, 8]) });
  for (let i = 0; i < 3; i++) await page.drag(-100, 0);
  expect(await page.drag(-20, 0)).toMatchObject({ position: near([-8, 0, 0]) });
  expect(await page.drag(0, 150)).toMatchObject({ position: near([0, 8, 0], 2) });
  expect(await page.drag(0, -150)).toMatchObject({ position: near([-8, 0, 0]) });
});

test('damping spreads a move over frames, ends at the same place, and then stops calling back', async () => {
  const page = await setUp({ damping: 0.1 });
  await page.focus('#view');
  await page.keyboard.press('-');
  const { position, changes } = await page.rest();
  expect(position).toEqual(near([0, 0, 10 * Math.exp(0.1)], 5));
  expect(changes).toBeGreaterThan(1);
  expect(await page.rest()).toMatchObject({ changes });
});

test('frame fits a box of any size in a tall view, with either camera and under a parent', async () => {
  const page = await open({ html });
  const fits = await page.evaluate(async () => {
    const { Group, OrbitControls, OrthographicCamera, PerspectiveCamera } = await import('diptych');
    const viewport = { x: 0, y: 0, width: 200, height: 400 };
    return [PerspectiveCamera, OrthographicCamera].flatMap((Camera) => [0.001, 1, 1e5].map((size) => {
      const camera = new Group({ rotation: [0, 1, 0, 2], scale: [2, 2, 2] }).add(new Camera({ position: [1, 2, 3] }));
      const controls = new OrbitControls(camera, document.querySelector('#view'));
      controls.frame({ min: [size, size, size], max: [3 * size, 3 * size, 3 * size] });
      controls.frame(new Group().worldBounds);
      const corners = [0, 1, 2, 3, 4, 5, 6, 7].map((i) => [1, 2, 4].map((bit) => (i & bit ? 3 : 1) * size));
      const seen = corners.map((corner) => camera.project(corner, viewport));
      return {
        centre: camera.project(controls.target, viewport).slice(0, 2),
        whole: seen.every(([x, y, depth]) => {
          return x > 0 && x < 200 && y > 0 && y < 400 && depth > camera.near && depth < camera.far;
        }),
        large: Math.max(...seen.map(([x]) => x)) - Math.min(...seen.map(([x]) => x)) > 100,
      };
    }));
  });
  expect(fits).toEqual(Array(6).fill({ centre: near([100, 200], 1), whole: true, large: true }));
});

test('controls ignore input while disabled and once disposed, and leave the element as it was', async () => {
  const page = await setUp({ enabled: false });
  expect(await page.drag(100, 0)).toMatchObject({ changes: 0 });
  const attributes = await page.evaluate(() => {
    window.controls.enabled = true;
    window.controls.dispose();
    const view = document.querySelector('#view');
    return [view.style.touchAction, view.hasAttribute('tabindex')];
  });
  expect(attributes).toEqual(['', false]);
  expect(await page.drag(100, 0)).toMatchObject({ changes: 0 });
});

test('after a switch of backend, a drag still turns the view and a click picks what is drawn there', async () => {
  const page = await open({ html: '<div id="view" style="margin:14px;padding:16px;width:100px;height:100px"></div>' });
  await page.evaluate(async () => {
    const { OrbitControls, PerspectiveCamera, Primitive, Scene, UnlitMaterial, createRenderer, cube, pick } =
      await import('diptych');
    const view = document.querySelector('#view');
    const renderer = await createRenderer({ target: view, pixelRatio: 2 });
    const scene = new Scene();
    scene.add(new Primitive(cube({ material: new UnlitMaterial() }), { name: 'Box', position: [0, 2, 2] }));
    const camera = new PerspectiveCamera({ fov: 90, position: [0, 0, 5] });
    const controls = new OrbitControls(camera, view, { damping: 0, onChange: () => renderer.render(scene, camera) });
    await renderer.switchBackend('webgl2');
    view.addEventListener('click', async (event) => {
      controls.update();
      if (controls.dragged) return;
      const hit = pick(scene, camera, event);
      const { data, width } = await renderer.readPixels();
      window.result = { name: hit?.node.name, normal: hit?.normal, red: data[4 * (50 * width + 50)] };
    });
  });
  await page.mouse.move(80, 80);
  await page.mouse.down();
  await page.mouse.move(55, 80);
  await page.mouse.up();
  // From (5, 0, 0), the point (0.5, 2.25, 2.25) on the box lies 25 pixels up and to the left of the middle.
  await page.mouse.click(55, 55);
  const result = await page.waitForFunction(() => window.result);
  expect(await result.jsonValue()).toEqual({ name: 'Box', normal: near([1, 0, 0]), red: 255 });
});
