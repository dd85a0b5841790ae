import { OrthographicCamera, Primitive, Scene, UnlitMaterial, pick, quad } from 'diptych';
import { useRecorder } from '../support/core.js';
import { fakeCanvas } from '../support/recording-backend';

const start = useRecorder();
const scene = new Scene();
scene.add(new Primitive(quad({ size: 0.5, material: new UnlitMaterial() })));

const newCamera = () => new OrthographicCamera({ position: [0, 0, 5] });
const centreOf = (camera) => camera.project([0, 0, 0]).slice(0, 2);
const square = (x, side) => ({ x, y: 0, width: side, height: side });

test('two cameras that draw two viewports in turn each keep their own', async () => {
  const { renderer } = await start();
  const cameras = [newCamera(), newCamera()];
  cameras.forEach((camera, index) => renderer.render([{ scene, camera, viewport: square(32 * index, 32) }]));
  expect(cameras.map(centreOf)).toEqual([[16, 16], [48, 16]]);
});

test('a camera with an inset projects into its main view, and picks in the one at the position', async () => {
  const { renderer } = await start();
  const camera = newCamera();
  renderer.render([{ scene, camera }, { scene, camera, viewport: square(0, 16) }]);
  expect(centreOf(camera)).toEqual([32, 32]);
  expect([[32, 32], [8, 8], [20, 20]].map((position) => !!pick(scene, camera, position))).toEqual([true, true, false]);
});

test('a camera goes back to its first canvas when the renderer of an export is disposed', async () => {
  const camera = newCamera();
  const [live, exporter] = [await start(), await start({ target: fakeCanvas(400, 400) })];
  for (const { renderer } of [live, exporter]) renderer.render(scene, camera);
  expect(centreOf(camera)).toEqual([200, 200]);
  exporter.renderer.dispose();
  expect(centreOf(camera)).toEqual([32, 32]);
});
