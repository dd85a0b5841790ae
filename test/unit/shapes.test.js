import { UnlitMaterial, capsule, cone, cube, cylinder, plane, quad, sphere, torus } from 'diptych';
import { vec3 } from 'gl-matrix';
import { fault, near } from '../support/core.js';

const { PI } = Math;
const FINE = { segments: 96 };

function triangles({ geometry: { positions, normals, uvs, indices } }) {
  const vertex = (i) => ({
    position: [...positions.subarray(3 * i, 3 * i + 3)],
    normal: [...normals.subarray(3 * i, 3 * i + 3)],
    uv: [...uvs.subarray(2 * i, 2 * i + 2)],
  });
  return Array.from({ length: indices.length / 3 }, (_, i) => [...indices.subarray(3 * i, 3 * i + 3)].map(vertex));
}

function areaVector([a, b, c]) {
  return vec3.cross([], vec3.subtract([], b.position, a.position), vec3.subtract([], c.position, a.position));
}

describe.each([
  [cube, [0.5, 0.5, 0.5]],
  [quad, [0.5, 0.5, 0]],
  [plane, [0.5, 0, 0.5]],
  [sphere, [0.5, 0.5, 0.5]],
  [cylinder, [0.5, 0.5, 0.5]],
  [cone, [0.5, 0.5, 0.5]],
  [torus, [0.5, 0.125, 0.5]],
  [capsule, [0.25, 0.5, 0.25]],
])('%p', (shape, max) => {
  test('is centred and of size 1 by default', () => {
    expect(shape().bounds).toEqual({ min: near(max.map((value) => -value)), max: near(max) });
  });

  test('has no material unless given one, and is named for its shape unless given a name', () => {
    const material = new UnlitMaterial();
    expect(shape()).toMatchObject({ name: shape.name, material: undefined });
    expect(shape({ name: 'Mine' }).name).toBe('Mine');
    expect(shape({ material }).material).toBe(material);
  });

  test('winds counter-clockwise around normals of length 1, with no empty triangle', () => {
    const astray = triangles(shape()).filter((triangle) => {
      const face = vec3.normalize([], areaVector(triangle));
      return triangle.some(({ normal }) => vec3.dot(face, normal) < 0.97 || Math.abs(vec3.length(normal) - 1) > 1e-6);
    });
    expect(astray).toEqual([]);
  });

  test('shows a texture unmirrored, within 0 to 1', () => {
    // With v pointing down, a triangle that looks counter-clockwise has a negative area in UV.
    const mirrored = triangles(shape()).filter(([{ uv: a }, { uv: b }, { uv: c }]) => {
      return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]) >= 0;
    });
    expect(mirrored).toEqual([]);
    expect(shape().geometry.uvs.every((value) => value >= 0 && value <= 1)).toBe(true);
  });
});

describe.each([
  ['a box', () => cube({ size: [1, 2, 3] }), 6],
  ['a sphere', () => sphere({ radius: 2, ...FINE }), (4 / 3) * PI * 8],
  ['a cylinder', () => cylinder({ radius: 2, height: 3, ...FINE }), PI * 4 * 3],
  ['a tapered cylinder', () => cylinder({ radius: 2, topRadius: 1, height: 3, ...FINE }), PI * (4 + 2 + 1)],
  ['a cone', () => cone({ radius: 2, height: 3, ...FINE }), PI * 4],
  ['a torus', () => torus({ radius: 3, tubeRadius: 1, tubeSegments: 48, ...FINE }), 2 * PI * PI * 3],
  ['a capsule', () => capsule({ radius: 1, height: 5, ...FINE }), 3 * PI + (4 / 3) * PI],
])('%s', (_, make, volume) => {
  test('holds the volume that geometry gives it', () => {
    const sum = triangles(make()).reduce((total, each) => total + vec3.dot(each[0].position, areaVector(each)) / 6, 0);
    expect(sum / volume).toBeCloseTo(1, 2);
  });

  test('has no crack: every edge is met by its exact reverse', () => {
    const edges = new Set(
      triangles(make()).flatMap((corners) => corners.map((a, i) => `${a.position} ${corners[(i + 1) % 3].position}`)),
    );
    expect([...edges].filter((edge) => !edges.has(edge.split(' ').reverse().join(' ')))).toEqual([]);
  });
});

test('a quad faces +Z and a plane +Y, each with UV (0, 0) at its top left', () => {
  expect(triangles(quad({ size: [4, 2] }))[0][0]).toEqual({ position: [-2, 1, 0], normal: [0, 0, 1], uv: [0, 0] });
  expect(triangles(plane({ size: [4, 2] }))[0][0]).toEqual({ position: [-2, 0, -1], normal: [0, 1, 0], uv: [0, 0] });
});

test('segments and caps set the number of triangles', () => {
  expect(triangles(plane({ segments: [3, 2] }))).toHaveLength(12);
  expect(triangles(cylinder({ segments: 5, capped: false }))).toHaveLength(10);
  expect(triangles(cone({ segments: 5 }))).toHaveLength(10);
  expect(triangles(sphere({ segments: 4, rings: 2 }))).toHaveLength(8);
});

test.each([
  [cube, { size: -1 }, 'size'],
  [cube, { size: [1, 2] }, 'size'],
  [quad, { size: NaN }, 'size'],
  [plane, { segments: 1025 }, 'segments'],
  [plane, { segments: [2, 0.5] }, 'segments'],
  [sphere, { segments: 1e9 }, 'segments'],
  [sphere, { rings: 1 }, 'rings'],
  [cylinder, { height: Infinity }, 'height'],
  [cone, { radius: '1' }, 'radius'],
  [torus, { tubeSegments: 2 }, 'tubeSegments'],
  [capsule, { radius: 1, height: 1 }, 'height'],
])('%p refuses %j', (shape, options, setting) => {
  expect(() => shape(options)).toThrow(fault('invalid-value', shape.name, setting));
});
