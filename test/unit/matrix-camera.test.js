import { cameraRay, MatrixCamera, pick, Primitive, quad, Scene, UnlitMaterial } from 'diptych';
import { mat4, vec3 } from 'gl-matrix';
import { fault, instancesDrawn, near, useRecorder } from '../support/core.js';

const start = useRecorder();
const viewport = { x: 0, y: 0, width: 200, height: 100 };
const product = (...matrices) => matrices.reduce((a, b) => mat4.multiply([], a, b));
const changed = (matrix, entries) => Object.assign([...matrix], entries);
const scaling = (...factors) => mat4.fromScaling([], factors);

const EYE = [1, 2, 8];
const VIEW = mat4.lookAt([], EYE, [0, 0, 0], [0, 1, 0]);
const LENS = mat4.perspectiveNO([], 1, 2, 1, 20);
const PARALLEL = mat4.orthoNO([], -4, 8, -3, 3, 1, 20);

const CASES = [
  ['separate matrices', { projection: LENS, view: VIEW }],
  ['one matrix', { projection: product(LENS, VIEW) }],
  ['floats', { projection: new Float32Array(product(LENS, VIEW)) }],
  ['a flipped Y', { projection: product(scaling(1, -1, 1), LENS), view: VIEW }],
  ['an off-axis, skewed frustum', { projection: changed(LENS, { 4: 0.3, 8: 0.2, 9: -0.1 }), view: VIEW }],
  ['an oblique near plane', { projection: changed(LENS, { 2: 0.2, 6: -0.1 }), view: VIEW }],
  ['no far plane', { projection: product(mat4.perspectiveNO([], 1, 2, 1, Infinity), VIEW) }],
  ['a stretched and mirrored view', { projection: LENS, view: product(VIEW, scaling(-2, 0.5, 1)) }],
  ['one parallel matrix', { projection: product(PARALLEL, VIEW) }],
  ['a sheared parallel one', { projection: changed(PARALLEL, { 8: 0.02, 9: 0.03 }), view: VIEW }],
];

describe.each(CASES)('%s', (_, matrices) => {
  const camera = new MatrixCamera(matrices);
  const toClip = product(matrices.projection, matrices.view ?? mat4.identity([]));
  const POINT = [0.4, -0.3, 0];

  test('project and pick agree with the product of the matrices', () => {
    const [x, y] = vec3.transformMat4([], POINT, toClip);
    const pixel = [100 * (1 + x), 50 * (1 - y)];
    const scene = new Scene();
    scene.add(new Primitive(quad({ size: 4, material: new UnlitMaterial() })));
    expect(camera.project(POINT, viewport).slice(0, 2)).toEqual(near(pixel));
    expect(pick(scene, camera, pixel, { viewport }).point).toEqual(near(POINT));
  });

  test('a ray starts on the near plane, and the view matrix has no scale', () => {
    const { origin, direction, near: distance } = cameraRay(camera, [30, 70], viewport);
    const first = vec3.scaleAndAdd([], origin, direction, distance);
    expect(vec3.transformMat4([], first, toClip)).toEqual(near([-0.7, -0.4, -1]));
    expect(Math.abs(mat4.determinant(camera.viewMatrix()))).toBeCloseTo(1, 9);
  });

  test('what is out of view is culled', async () => {
    const { gpu, frame } = await start();
    const [scene, mesh] = [new Scene(), quad({ material: new UnlitMaterial() })];
    for (const position of [POINT, [40, 0, 0], [0, 0, 30]]) scene.add(new Primitive(mesh, { position }));
    frame(scene, camera);
    expect(instancesDrawn(gpu)).toBe(1);
  });
});

test.each([
  [[-1, 1], LENS],
  [[0, 1], mat4.perspectiveZO([], 1, 2, 1, 20)],
  [[1, 0], mat4.perspectiveZO([], 1, 2, 20, 1)],
  [[1, 0], mat4.orthoZO([], -1, 1, -1, 1, 20, 1)],
])("with depth %j, near and far are in the world's units", (depthRange, projection) => {
  const camera = new MatrixCamera({ depthRange });
  camera.setMatrices({ projection, view: product(scaling(0.1, 0.1, 0.1), VIEW) });
  expect([camera.near, camera.far]).toEqual(near([10, 200]));
  expect(camera.project([0, 0, 0], viewport)[2]).toBeCloseTo(vec3.length(EYE));
});

test('its transform carries the matrices, as a rig does', () => {
  const camera = new MatrixCamera({ projection: LENS, view: VIEW, position: [10, 0, 0] });
  expect(cameraRay(camera, [0, 0], viewport).origin).toEqual(near([11, 2, 8]));
});

test.each([
  ['projection', { projection: [1, 2, 3] }],
  ['an inverse', { projection: scaling(1, 1, 0) }],
  ['an inverse', { projection: LENS, view: scaling(0, 1, 1) }],
  ['view', { projection: LENS, view: changed(VIEW, { 0: NaN }) }],
  ['depthRange', { projection: LENS, depthRange: [1, 1] }],
])('bad matrices throw, naming %s, and change nothing', (word, matrices) => {
  const camera = new MatrixCamera({ projection: LENS });
  expect(() => camera.setMatrices(matrices)).toThrow(fault('invalid-value', word));
  expect([camera.near, camera.far]).toEqual(near([1, 20]));
  expect(() => (camera.far = 5)).toThrow(fault('invalid-value', 'setMatrices'));
});
