import {
  Camera, Group, Mesh, MeshInstancer, MeshPose, OrthographicCamera, PerspectiveCamera, PointStyle, Primitive,
  RenderTarget, Scene,
  Texture, UnlitMaterial, cameraRay, cube, pick, plane, quad, raycast, sphere, torus,
} from 'diptych';
import fc from 'fast-check';
import { mat4, vec3 } from 'gl-matrix';
import { SOLID_MODE } from '../../src/materials/material';
import { CONTENT } from '../../src/textures/keys';
import { fault, near, useRecorder } from '../support/core.js';

const start = useRecorder();
const material = new UnlitMaterial();
const viewport = { x: 20, y: 10, width: 200, height: 100 };
const fromFront = (x = 0, y = 0) => ({ origin: [x, y, 10], direction: [0, 0, -1] });
const fromBehind = { origin: [0, 0, -10], direction: [0, 0, 1] };
const number = (limit) => fc.integer({ min: -1000, max: 1000 }).map((value) => (value * limit) / 1000);
const vector = (limit) => fc.tuple(number(limit), number(limit), number(limit));
const always = (...parts) => fc.assert(fc.property(...parts), { seed: 1, numRuns: 100 });

function sceneOf(...nodes) {
  const scene = new Scene();
  for (const node of nodes) scene.add(node);
  return scene;
}

function primitive(mesh, options) {
  return new Primitive(mesh, { material, ...options });
}

describe.each([
  ['perspective', () => new PerspectiveCamera({ fov: 90, near: 1, far: 20 })],
  ['orthographic', () => new OrthographicCamera({ height: 10, near: 1, far: 20 })],
])('through a %s camera', (_, create) => {
  test('the ray through a projected point passes through that point', () => {
    always(vector(10), vector(3), vector(3), (position, turn, [x, y, z]) => {
      const camera = new Group({ position }).add(create());
      camera.transform.setEuler(...turn);
      const point = vec3.transformMat4([], [x, y, z - 5], camera.transform.worldMatrix);
      const { origin, direction } = cameraRay(camera, camera.project(point, viewport).slice(0, 2), viewport);
      expect(vec3.scaleAndAdd([], origin, direction, vec3.distance(origin, point))).toEqual(near(point, 3));
    });
  });

  test('what the clipping planes or the viewport hide is not picked', () => {
    const wall = primitive(quad({ size: 1000 }));
    const scene = sceneOf(wall);
    const shows = (depth, position = [200, 20]) => {
      wall.transform.setPosition(0, 0, -depth);
      return !!pick(scene, create(), position, { viewport });
    };
    expect([0.9, 1.1, 19.9, 20.1, -5].map((depth) => shows(depth))).toEqual([false, true, true, false, false]);
    expect([shows(5, [19, 20]), shows(5, [200, 110])]).toEqual([false, false]);
  });
});

test('a camera picks in the viewport that it last drew', async () => {
  const { renderer } = await start();
  const scene = sceneOf(primitive(quad(), { position: [0, 0, -5] }));
  const camera = new OrthographicCamera({ height: 4 });
  renderer.render([{ scene, camera, viewport: { x: 32, y: 0, width: 32, height: 32 } }]);
  expect(pick(scene, camera, [50, 14]).point).toEqual(near([0.25, 0.25, -5]));
  expect(pick(scene, camera, [32, 32])).toBeUndefined();
});

test('a hit is the nearest, with its point, normal, distance and UV', () => {
  const [far, close] = [-5, 0].map((z) => primitive(cube(), { position: [0, 0, z], scale: [2, 2, 4] }));
  const { node, ...hit } = raycast(sceneOf(far, close), { origin: [0.5, 0.5, 10], direction: [0, 0, -3] });
  expect(node).toBe(close);
  expect(hit).toMatchObject({ instance: undefined, point: near([0.5, 0.5, 2]), normal: near([0, 0, 1]), distance: 8 });
  expect(hit.uv).toEqual(near([0.75, 0.25]));
});

test('the nearest surface wins, not the nearest bounds', () => {
  const ring = primitive(torus({ radius: 5, tubeRadius: 1 }), { rotation: [1, 0, 0, 1], position: [0, 0, 3] });
  const inside = primitive(cube());
  expect(raycast(sceneOf(ring, inside), fromFront()).node).toBe(inside);
});

test('a normal stays square to a surface that its parent shears', () => {
  const stretched = new Group({ scale: [1, 1, 4] });
  stretched.add(primitive(quad())).transform.setAxisAngle([0, 1, 0], Math.PI / 4);
  expect(raycast(sceneOf(stretched), fromFront()).normal).toEqual(near(vec3.normalize([], [4, 0, 1])));
});

test.each([[1, 1, 1], [-1, 1, 1], [-1, -1, 1], [1, 1, 0]])('scaled %d, %d, %d, only a drawn side is hit', (x, y, z) => {
  const node = primitive(quad(), { scale: [x, y, z] });
  const scene = sceneOf(node);
  expect([raycast(scene, fromFront()).normal, raycast(scene, fromBehind)]).toEqual([near([0, 0, 1]), undefined]);
  node.material = new UnlitMaterial({ doubleSided: true });
  expect(raycast(scene, fromBehind).normal).toEqual(near([0, 0, -1]));
});

test('what is hidden, on other layers, filtered out, removed or not drawable is passed through', () => {
  const at = (z, options, mesh = quad()) => primitive(mesh, { position: [0, 0, z], ...options });
  const hidden = new Group({ visible: false });
  hidden.add(at(9));
  const [layered, filtered, last] = [at(3, { layers: 2 ** 31 }), at(2), at(1)];
  const [removed, disposed] = [at(8), at(7)];
  const lines = at(5, {}, new Mesh({ ...quad().geometry, topology: 'lines' }));
  const empty = at(4, {}, new Mesh({ positions: [] }));
  const bare = at(6, { material: undefined });
  const scene = sceneOf(hidden, removed, disposed, bare, lines, empty, layered, filtered, last);
  scene.add(at(4, { scale: [0, 0, 0] }));
  scene.remove(removed);
  disposed.mesh.dispose();
  expect(raycast(scene, fromFront()).node).toBe(layered);
  expect(raycast(scene, fromFront(), { layers: 1, filter: (node) => node !== filtered }).node).toBe(last);
});

test.each([
  ['triangles', [0, 2, 1, 1, 2, 3]],
  ['triangle-strip', [0, 2, 1, 3]],
  ['triangle-fan', [2, 3, 1, 0]],
])('both halves of a square of %s are hit from the front, with or without indices', (topology, indices) => {
  const { positions } = quad();
  const unrolled = indices.flatMap((index) => [...positions.subarray(3 * index, 3 * index + 3)]);
  for (const mesh of [new Mesh({ topology, positions, indices }), new Mesh({ topology, positions: unrolled })]) {
    const hits = [fromFront(-0.3, 0.3), fromFront(0.3, -0.3)].map((ray) => raycast(sceneOf(primitive(mesh)), ray));
    expect(hits.map(({ triangle }) => triangle).sort()).toEqual([0, 1]);
  }
});

test('moves and mesh updates count at once, with no frame between', () => {
  const node = primitive(sphere());
  const scene = sceneOf(node);
  const distances = () => [0, 1].map(() => raycast(scene, fromFront())?.distance);
  expect(distances()).toEqual(near([9.5, 9.5]));
  node.transform.setPosition(0, 0, 2);
  expect(distances()).toEqual(near([7.5, 7.5]));
  node.mesh.update({ positions: sphere({ radius: 3 }).positions });
  expect(distances()).toEqual(near([5, 5]));
});

test('a skinned and morphed primitive is hit where its pose puts it now', () => {
  const each = (...values) => Array(4).fill(values).flat();
  const bending = { joints: each(0, 0, 0, 0), weights: each(1, 0, 0, 0), morphTargets: [{ positions: each(0, 4, 0) }] };
  const [node, joint] = [primitive(new Mesh({ ...quad().geometry, ...bending })), new Group()];
  node.pose = new MeshPose(node, { skin: { joints: [joint] } });
  const scene = sceneOf(node, joint);
  expect(raycast(scene, fromFront()).distance).toBe(10);
  joint.transform.setPosition(5, 0, 1);
  node.pose.weights[0] = 0.5;
  expect([raycast(scene, fromFront()), raycast(scene, fromFront(5, 2)).point]).toEqual([undefined, near([5, 2, 1])]);
});

describe('large meshes', () => {
  test('a ray from anywhere meets a fine sphere where the equation of a sphere says', () => {
    const scene = sceneOf(primitive(sphere({ radius: 2, segments: 200 })));
    always(vector(1).filter((each) => vec3.length(each)), vector(0.8), (side, aim) => {
      const origin = vec3.scale([], side, 10 / vec3.length(side));
      const direction = vec3.normalize([], vec3.subtract([], aim, origin));
      const along = -vec3.dot(origin, direction);
      expect(raycast(scene, { origin, direction }).distance).toBeCloseTo(along - Math.sqrt(along ** 2 - 100 + 4), 2);
    });
  });

  test('no ray slips between triangles, at an edge or a vertex', () => {
    const scene = sceneOf(primitive(plane({ size: 16, segments: 16 })));
    const misses = [];
    for (let x = -8; x <= 8; x += 0.5) {
      for (const direction of [[0, -1, 0], [0.1, -0.7, 0.3]]) {
        const origin = vec3.scaleAndAdd([], [x, 0, x / 2], direction, -3);
        if (!raycast(scene, { origin, direction })) misses.push([x, direction]);
      }
    }
    expect(misses).toEqual([]);
  });
});

describe('instances', () => {
  test('an instance is hit exactly as a primitive in its place is', () => {
    const mesh = cube({ material, size: [1, 2, 3] });
    const scale = vector(2).filter((each) => each.every((value) => Math.abs(value) > 0.2));
    const rotation = vector(1).map((axis) => [...axis, 0.5]);
    const placement = fc.record({ position: vector(3), rotation, scale });
    always(placement, fc.array(placement, { minLength: 1, maxLength: 8 }), (outer, placements) => {
      const [instancer, group] = [new MeshInstancer(mesh, outer), new Group(outer)];
      for (const each of placements) {
        instancer.add(each);
        group.add(new Primitive(mesh, each));
      }
      const direction = [0.3, -0.2, -1];
      const aim = group.children[0].transform.worldPosition;
      const ray = { origin: vec3.scaleAndAdd([], aim, direction, -50), direction };
      const [hit, twin] = [instancer, group].map((node) => raycast(sceneOf(node), ray));
      expect(hit.instance).toBe(group.children.indexOf(twin.node));
      expect([...hit.point, ...hit.normal]).toEqual(near([...twin.point, ...twin.normal], 3));
    });
  });

  test('hidden, removed and filtered instances are passed through, as is a hidden instancer', () => {
    const instancer = new MeshInstancer(quad({ material }));
    const [hidden, removed, filtered, last] = [4, 3, 2, 1].map((z) => instancer.add({ position: [0, 0, z] }));
    instancer.set(hidden, { visible: false });
    instancer.remove(removed);
    const scene = sceneOf(instancer);
    const hit = raycast(scene, fromFront(), { filter: (_, id) => id !== filtered });
    expect([hit.node === instancer, hit.instance, hit.distance]).toEqual([true, last, 9]);
    instancer.visible = false;
    expect(raycast(scene, fromFront())).toBeUndefined();
  });
});

describe('a projection of its own', () => {
  /** It returns its own array, and leaves `near` and `far` at their defaults. */
  class OwnCamera extends Camera {
    constructor(matrix, options = {}) {
      super('OwnCamera', options);
      this.matrix = matrix;
    }

    projectionMatrix() {
      return this.matrix;
    }
  }

  const changed = (matrix, entries) => Object.assign([...matrix], entries);
  const PERSPECTIVE = mat4.perspectiveZO([], Math.PI / 2, 2, 1, 20);
  const PARALLEL = mat4.orthoZO([], -10, 10, -5, 5, 1, 20);

  test.each([
    ['off-axis', changed(PERSPECTIVE, { 8: 0.2, 9: -0.1 })],
    ['sheared', changed(PERSPECTIVE, { 1: 0.1, 4: -0.2 })],
    ['flipped', changed(PERSPECTIVE, { 5: -1 })],
    ['scaled as a whole', PERSPECTIVE.map((value) => 3 * value)],
    ['infinite', mat4.perspectiveZO([], Math.PI / 2, 2, 1, Infinity)],
    ['from an eye that is moved and turned', mat4.translate([], mat4.rotateY([], PERSPECTIVE, 0.2), [1, 0.5, -1])],
    ['parallel and oblique', changed(PARALLEL, { 8: 0.05, 9: -0.03, 12: 0.1 })],
  ])('%s: pick finds the point that project placed', (_, matrix) => {
    const wall = primitive(quad({ size: 100 }), { material: new UnlitMaterial({ doubleSided: true }) });
    const scene = sceneOf(wall);
    always(vector(1), vector(0.1), ([x, y], turn) => {
      const camera = new OwnCamera(matrix, { position: [0.5, 0, 8] });
      camera.transform.setEuler(...turn);
      const position = camera.project([x, y, 0], viewport).slice(0, 2);
      expect(pick(scene, camera, position, { viewport }).point).toEqual(near([x, y, 0], 4));
    });
  });

  test("the ray starts at the eye or in the camera's plane, and is cut by the matrix's own planes", () => {
    const rayOf = (matrix, x) => cameraRay(new OwnCamera(matrix, { position: [0, 0, 8] }), [x, 60], viewport);
    const ends = ({ origin, near: from, far }) => [...origin, from, far];
    expect(ends(rayOf(PERSPECTIVE, 120))).toEqual(near([0, 0, 8, 1, 20]));
    expect(ends(rayOf(PARALLEL, 170))).toEqual(near([5, 0, 8, 1, 20]));
    expect(rayOf(mat4.perspectiveZO([], Math.PI / 2, 2, 1, Infinity), 120).far).toBe(Infinity);
    // The near plane is x / 2 − z = 3, and the ray through pixel 170 is (t, 0, −t) / √2.
    expect(rayOf(changed(PERSPECTIVE, { 2: 0.5, 10: -1, 14: -3 }), 170).near).toBeCloseTo(2 * Math.SQRT2);
    expect(() => rayOf(Array(16).fill(0), 120)).toThrow(fault('invalid-value', 'projectionMatrix'));
  });
});

describe('cut-outs', () => {
  /** Which of four places across a unit quad are hit, at u = 1/8, 3/8, 5/8 and 7/8. */
  const hitsAcross = (node) => [-3, -1, 1, 3].map((x) => +!!raycast(sceneOf(node), fromFront(x / 8))).join('');
  const strip = (alphas, options) =>
    new Texture({ width: alphas.length, height: 1, data: alphas.flatMap((alpha) => [0, 0, 0, alpha]), ...options });
  const looking = (options, mesh = quad()) => primitive(mesh, { material: new UnlitMaterial(options) });
  const texture = strip([0, 100, 200, 255], { filter: 'nearest' });

  test.each([
    [{ alphaMode: 'opaque' }, '1111'],
    [{ alphaMode: 'mask' }, '0011'],
    [{ alphaMode: 'mask', alphaCutoff: 0.3 }, '0111'],
    [{ alphaMode: 'mask', opacity: 0.6 }, '0001'],
    [{ alphaMode: 'mask', color: [1, 1, 1, 0.6] }, '0001'],
    [{ alphaMode: 'blend' }, '0111'],
    [{ alphaMode: 'add' }, '0111'],
    [{ opacity: 0 }, '0111'],
    [{ opacity: 0, texture: undefined }, '1111'],
  ])('%j is hit at %s', (options, hits) => {
    expect(hitsAcross(looking({ texture, ...options }))).toBe(hits);
  });

  test.each([['opaque', '1111'], ['mask', '0011']])('a glTF %s material that fades keeps its holes', (mode, hits) => {
    const node = looking({ texture });
    node.material[SOLID_MODE] = mode;
    node.material.opacity = 0.25;
    expect(hitsAcross(node)).toBe(hits);
  });

  test('a KTX2 texture is transcoded to plain bytes, once', () => {
    const asked = [];
    const transcode = (formats) => asked.push(formats) && { levels: [texture[CONTENT].pixels] };
    const encoded = new Texture({ filter: 'nearest', [CONTENT]: { width: 4, height: 1, encoded: { transcode } } });
    expect([hitsAcross(looking({ texture: encoded, alphaMode: 'mask' })), asked]).toEqual(['0011', [[]]]);
  });

  test('the ray goes on to what lies behind a hole, even in the same mesh', () => {
    const node = looking({ texture, alphaMode: 'mask', doubleSided: true }, cube());
    expect([-3, 3].map((x) => raycast(sceneOf(node), fromFront(x / 8)).distance)).toEqual([10.5, 9.5]);
  });

  test('an update of the texture counts at once, and a target that was never drawn is clear', () => {
    const node = looking({ texture: strip([0]), alphaMode: 'mask' });
    expect(hitsAcross(node)).toBe('0000');
    node.material.texture.update({ data: [0, 0, 0, 255] });
    expect(hitsAcross(node)).toBe('1111');
    node.material.texture = new RenderTarget({ width: 2, height: 2 });
    expect(hitsAcross(node)).toBe('0000');
  });

  test('of two surfaces in one plane, the one with the greater depthBias is hit', () => {
    const [floor, sticker] = [looking({}, quad({ size: 20 })), looking({ depthBias: 1 })];
    sticker.transform.setPosition(0, 0, -1e-6);
    expect(raycast(sceneOf(floor, sticker), fromFront()).node).toBe(sticker);
    sticker.transform.setPosition(0, 0, -0.01);
    expect(raycast(sceneOf(floor, sticker), fromFront()).node).toBe(floor);
  });
});

describe('lines and points', () => {
  /** At a depth of 5, a unit is 10 pixels, and the middle of the view is (120, 60). */
  const camera = new PerspectiveCamera({ fov: 90, near: 1, far: 20 });
  const wide = new UnlitMaterial({ lineWidth: 6, pointSize: 6 });
  const shape = (topology, positions, rest) => new Mesh({ topology, positions, material: wide, ...rest });
  const hitsOf = (node, ...positions) => positions.map((at) => pick(sceneOf(node), camera, at, { viewport }));
  const hitsAt = (node, ...positions) => hitsOf(node, ...positions).map(Boolean);

  test('a line is hit within half its width and half a pixel, and a ray never hits it', () => {
    const node = new Primitive(shape('lines', [-2, 0, -5, 2, 0, -5]));
    expect(hitsAt(node, [130, 63.4], [130, 56.4], [140.4, 60], [140.6, 60])).toEqual([true, false, true, false]);
    expect(hitsOf(node, [130, 63])[0].point).toEqual(near([1, 0, -5]));
    expect(raycast(sceneOf(node), fromFront())).toBeUndefined();
  });

  test('a point is a square, and the nearest of several is named', () => {
    const node = new Primitive(shape('points', [0, 0, -9, 0, 0, -5, 0, 0, -7, 0, 0, -0.5, 0, 0, 3]));
    expect(hitsAt(node, [123.4, 63.4], [123.6, 60])).toEqual([true, false]);
    expect(hitsOf(node, [120, 60])[0]).toMatchObject({ triangle: 1, distance: expect.closeTo(5) });
  });

  test('a round point in the world shrinks with distance, and its corners are not hit', () => {
    const pointStyle = new PointStyle({ shape: 'round', units: 'world' });
    const material = new UnlitMaterial({ pointSize: 2, pointStyle });
    const at = (z) => new Primitive(shape('points', [0, 0, z]), { material });
    expect(hitsAt(at(-5), [130.4, 60], [130.6, 60], [127, 67], [128, 68])).toEqual([true, false, true, false]);
    expect(hitsAt(at(-10), [125.4, 60], [125.6, 60])).toEqual([true, false]);
  });

  test('a line that passes behind the camera is hit where it shows, with its UV in perspective', () => {
    const node = new Primitive(shape('lines', [1, 0, 10, 1, 0, -30], { uvs: [0, 0, 1, 0] }));
    expect(hitsOf(node, [130, 61])[0]).toMatchObject({ point: near([1, 0, -5]), uv: near([15 / 40, 0]) });
    expect(hitsAt(node, [110, 60], [171, 60], [121.8, 60])).toEqual([false, false, false]);
  });

  test('a line just in front of a wall is hit across its width, and one just behind is not', () => {
    const line = new Primitive(shape('lines', [8, -2, 0, 8, 2, 0]));
    const scene = sceneOf(line, primitive(quad({ size: 100 }), { position: [0, 0, -5] }));
    const isHit = (z) => {
      line.transform.setPosition(0, 0, z);
      return [197, 203].map((x) => pick(scene, camera, [x, 60], { viewport }).node === line);
    };
    expect([isHit(-4.999), isHit(-5.001)]).toEqual([[true, true], [false, false]]);
  });

  test('instanced and posed ones are hit where they are drawn', () => {
    const instancer = new MeshInstancer(shape('points', [0, 0, 0]), { position: [0, 0, -5], scale: [2, 1, 1] });
    for (const x of [0, 1, 2]) instancer.add({ position: [x, 0, 0] });
    expect(hitsOf(instancer, [143, 63], [150, 60]).map((hit) => hit?.instance)).toEqual([1, undefined]);
    const node = new Primitive(shape('points', [0, 0, -5], { morphTargets: [{ positions: [4, 0, 0] }] }));
    node.pose = new MeshPose(node);
    node.pose.weights[0] = 0.5;
    expect(hitsAt(node, [120, 60], [143, 63])).toEqual([false, true]);
  });
});

test('an option that is unknown or of the wrong kind is refused by name', () => {
  const [scene, camera] = [new Scene(), new PerspectiveCamera()];
  expect(() => pick(scene, camera, [0, 0], { layer: 1 })).toThrow(fault('invalid-value', '"layers"'));
  expect(() => raycast(scene, fromFront(), { viewport })).toThrow(fault('invalid-value', '"viewport"'));
  expect(() => raycast(scene, { ...fromFront(), length: 3 })).toThrow(fault('invalid-value', '"length"'));
  expect(() => cameraRay(camera, [0, 0], { ...viewport, width: 0 })).toThrow(fault('invalid-value', 'viewport.width'));
  const event = { clientX: 0, clientY: 0 };
  expect(pick(scene, camera, event)).toBeUndefined();
  expect(() => cameraRay(camera, event)).toThrow(fault('invalid-value', 'no canvas'));
});

test('a bad ray, position or scene is refused', () => {
  const scene = new Scene();
  expect(() => raycast(scene, { ...fromFront(), direction: [0, 0, 0] })).toThrow(fault('invalid-value', 'direction'));
  expect(() => raycast(scene, { ...fromFront(), far: NaN })).toThrow(fault('invalid-value', 'far'));
  expect(() => raycast(new Group(), fromFront())).toThrow(fault('invalid-value', 'Scene'));
  expect(() => pick(scene, new PerspectiveCamera(), { x: 1, y: 2 })).toThrow(fault('invalid-value', 'position'));
});
