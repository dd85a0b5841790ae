import { DirectionalLight, Group, OrthographicCamera, PerspectiveCamera, Transform } from 'diptych';
import fc from 'fast-check';
import { glMatrix, mat4, quat, vec3 } from 'gl-matrix';
import { fault, near } from '../support/core.js';

const number = (limit) => fc.integer({ min: -100 * limit, max: 100 * limit }).map((value) => value / 100);
const vector = fc.tuple(number(10), number(10), number(10));
const direction = vector.filter((each) => vec3.length(each) > 0.1);
const rotation = fc.tuple(direction, number(1)).map(([axis, w]) => quat.normalize([], [...axis, 10 * w]));
const factor = number(2).filter((value) => Math.abs(value) > 0.2);
const placement = fc.record({ position: vector, rotation, scale: fc.tuple(factor, factor, factor) });

const always = (...parts) => fc.assert(fc.property(...parts), { seed: 1, numRuns: 100 });
const matrixOf = (each) => mat4.fromRotationTranslationScale([], each.rotation, each.position, each.scale);
const forward = ({ worldMatrix }) => vec3.normalize([], worldMatrix.subarray(8, 11).map((value) => -value));

describe('against gl-matrix', () => {
  test("a world matrix is the product of its ancestors' matrices", () => {
    always(fc.array(placement, { minLength: 1, maxLength: 4 }), (chain) => {
      const leaf = chain.reduce((parent, each) => parent.add(new Group(each)), new Group());
      const product = chain.reduce((matrix, each) => mat4.multiply([], matrix, matrixOf(each)), mat4.identity([]));
      expect([...leaf.transform.worldMatrix]).toEqual(near(product, 3));
    });
  });

  test('Euler angles turn about X, then the turned Y, then the twice-turned Z', () => {
    always(vector, ([x, y, z]) => {
      const expected = mat4.rotateZ([], mat4.rotateY([], mat4.fromXRotation([], x), y), z);
      expect([...new Transform().setEuler(x, y, z).worldMatrix]).toEqual(near(expected));
    });
  });

  test.each(['XYZ', 'XZY', 'YXZ', 'YZX', 'ZXY', 'ZYX'])('the order %s turns about each axis in turn', (order) => {
    always(vector, (angles) => {
      const turn = (matrix, axis) => mat4[`rotate${axis}`]([], matrix, angles['XYZ'.indexOf(axis)]);
      const expected = [...order].reduce(turn, mat4.identity([]));
      expect([...new Transform().setEuler(...angles, order).worldMatrix]).toEqual(near(expected));
    });
  });

  test('an axis of any length and an angle give that rotation', () => {
    always(direction, number(7), (axis, angle) => {
      const expected = mat4.fromRotation([], angle, axis);
      expect([...new Transform().setAxisAngle(axis, angle).worldMatrix]).toEqual(near(expected));
    });
  });

  test('the parts that setMatrix finds make the matrix again, mirrored or not', () => {
    always(placement, (each) => {
      const { position, rotation, scale } = new Transform().setMatrix(matrixOf(each));
      expect(matrixOf({ position, rotation, scale })).toEqual(near(matrixOf(each)));
    });
  });

  test('a sheared matrix is kept as it is', () => {
    always(placement, placement, (outer, inner) => {
      const sheared = mat4.multiply([], matrixOf(outer), matrixOf(inner));
      expect([...new Transform().setMatrix(sheared).worldMatrix]).toEqual(near(sheared));
    });
  });

  test('lookAt aims −Z at a point in the world, under any parent', () => {
    always(placement, vector, direction, (above, position, offset) => {
      const { transform } = new Group(above).add(new Group({ position }));
      transform.lookAt(vec3.add([], transform.worldPosition, offset));
      expect(forward(transform)).toEqual(near(vec3.normalize([], offset), 2));
    });
  });

  test("a camera's view matrix is that of lookAt", () => {
    always(vector, direction.filter(([x, , z]) => x || z), (position, offset) => {
      const camera = new PerspectiveCamera({ position, scale: [2, 2, 2] });
      const target = vec3.add([], position, offset);
      camera.transform.lookAt(target);
      expect([...camera.viewMatrix()]).toEqual(near(mat4.lookAt([], position, target, [0, 1, 0]), 3));
    });
  });

  test("a light's direction is its −Z", () => {
    always(direction, (given) => {
      const light = new DirectionalLight({ direction: given });
      expect(light.direction).toEqual(near(vec3.normalize([], given)));
      expect(forward(light.transform)).toEqual(near(vec3.normalize([], given)));
    });
  });

  test("gl-matrix's settings are left as they were", () => {
    expect(glMatrix.ARRAY_TYPE).toBe(Float32Array);
  });
});

describe('conventions', () => {
  test('space is right-handed, and quaternions are [x, y, z, w] of any length', () => {
    const quarterTurnAboutZ = new Transform({ rotation: [0, 0, 3, 3] });
    expect(vec3.transformMat4([], [1, 0, 0], quarterTurnAboutZ.worldMatrix)).toEqual(near([0, 1, 0]));
  });

  test('looking straight down keeps +X to the right, and looking at oneself changes nothing', () => {
    const transform = new Transform({ position: [0, 5, 0] }).lookAt([0, 0, 0]).lookAt([0, 5, 0]);
    expect([...transform.worldMatrix.subarray(0, 3), ...forward(transform)]).toEqual(near([1, 0, 0, 0, -1, 0]));
  });

  test('a transform shares no array with its caller', () => {
    const position = [1, 2, 3];
    const transform = new Transform({ position });
    position[0] = 9;
    expect(transform.position).toEqual([1, 2, 3]);
  });

  test('cameras look down −Z, and project to CSS pixels from the top left', () => {
    const viewport = { x: 10, y: 20, width: 200, height: 100 };
    expect(new PerspectiveCamera({ fov: 90 }).project([-2, 1, -2], viewport)).toEqual(near([60, 45, 2]));
    expect(new OrthographicCamera({ height: 10 }).project([10, -5, -7], viewport)).toEqual(near([210, 120, 7]));
    expect(new PerspectiveCamera().project([0, 0, 3], viewport)[2]).toBe(-3);
  });
});

test.each([
  ['position', (transform) => transform.setPosition(0, NaN, 0)],
  ['position', (transform) => transform.setPosition([1, 2, 3])],
  ['rotation', (transform) => transform.setRotation(0, 0, 0, 0)],
  ['rotation', (transform) => transform.setEuler(0, Infinity, 0)],
  ['rotation', (transform) => transform.setAxisAngle([0, 0, 0], 1)],
  ['scale', (transform) => transform.setScale(Infinity)],
  ['matrix', (transform) => transform.setMatrix([1, 2, 3])],
  ['look at', (transform) => transform.lookAt([0, 0])],
])('a bad %s throws at once, names the node and changes nothing', (setting, edit) => {
  const { transform } = new Group({ name: 'Arm' });
  expect(() => edit(transform)).toThrow(fault('invalid-value', '"Arm"', setting));
  expect([...transform.worldMatrix]).toEqual(near(mat4.identity([])));
});

test.each([{ fov: 180 }, { near: 0 }, { near: 5, far: 1 }, { far: NaN }])('a camera refuses %j', (options) => {
  expect(() => new PerspectiveCamera({ name: 'Eye', ...options })).toThrow(fault('invalid-value', '"Eye"'));
});
