import { Mesh } from 'diptych';
import { listElements } from '../../src/geometry/topology';
import { fault } from '../support/core.js';

const positions = [0, 0, 0, 2, 0, -1, 0, 3, 0];

test('a mesh is geometry alone: bounds, but no transform and no material of its own', () => {
  const mesh = new Mesh({ positions });
  expect(mesh.bounds).toEqual({ min: [0, 0, -1], max: [2, 3, 0] });
  expect([mesh.transform, mesh.material, mesh.topology]).toEqual([undefined, undefined, 'triangles']);
});

test("a mesh copies the caller's arrays, typed or plain", () => {
  const given = { positions: new Float32Array(positions), indices: new Uint32Array([0, 1, 2]) };
  const mesh = new Mesh(given);
  given.positions.fill(7);
  given.indices.fill(7);
  expect([[...mesh.positions], [...mesh.indices]]).toEqual([positions, [0, 1, 2]]);
});

test('an update keeps what it omits, drops what it gives as undefined, and renews the bounds', () => {
  const mesh = new Mesh({ positions, uvs: [0, 0, 1, 0, 0, 1], colors: Array(9).fill(1) });
  mesh.positions[0] = -5;
  mesh.update({ colors: undefined });
  expect([mesh.bounds.min[0], mesh.geometry.uvs.length, mesh.geometry.colors]).toEqual([-5, 6, undefined]);
});

describe.each([
  ['an index out of range', { indices: [0, 1, 3] }, 'indices[2] is 3'],
  ['a negative index', { indices: [0, -1, 2] }, 'indices[1] is -1'],
  ['a fractional index', { indices: [0.5, 1, 2] }, 'indices[0] is 0.5'],
  ['part of a triangle', { indices: [0, 1] }, '2 indices'],
  ['part of a vertex', { positions: [0, 0, 0, 1] }, 'positions has 4'],
  ['no positions', { positions: undefined }, 'positions has no'],
  ['too few normals', { normals: [0, 0, 1] }, 'normals has 3'],
  ['too many UVs', { uvs: Array(8).fill(0) }, 'uvs has 8'],
  ['colours of two channels', { colors: Array(6).fill(0) }, 'colors has 6'],
  ['a NaN position', { positions: positions.with(4, NaN) }, 'positions[4] is NaN'],
  ['a position too large for 32 bits', { positions: positions.with(0, 1e39) }, 'positions[0]'],
])('%s', (_, bad, cause) => {
  test('is refused at construction, by name and cause', () => {
    expect(() => new Mesh({ name: 'Hull', positions, ...bad })).toThrow(fault('invalid-geometry', '"Hull"', cause));
  });

  test('is refused in an update, which then changes nothing', () => {
    const mesh = new Mesh({ name: 'Hull', positions });
    const { geometry } = mesh;
    expect(() => mesh.update(bad)).toThrow(fault('invalid-geometry', '"Hull"', cause));
    expect(mesh.geometry).toBe(geometry);
  });
});

test('an unknown topology, a material that is none, and an update after disposal are refused', () => {
  expect(() => new Mesh({ positions, topology: 'quads' })).toThrow(fault('invalid-value', 'topology', 'lines'));
  expect(() => new Mesh({ positions, material: '#ff0000' })).toThrow(fault('invalid-value', 'material'));
  const mesh = new Mesh({ name: 'Hull', positions });
  mesh.dispose();
  mesh.dispose();
  expect(() => mesh.update()).toThrow(fault('disposed', '"Hull"'));
});

test.each([
  ['line-strip', 3, [0, 1, 1, 2]],
  ['line-loop', 3, [0, 1, 1, 2, 2, 0]],
  ['triangle-strip', 5, [0, 1, 2, 1, 3, 2, 2, 3, 4]],
  ['triangle-fan', 5, [0, 1, 2, 0, 2, 3, 0, 3, 4]],
  ['triangle-strip', 1, []],
])('a %s of %d vertices unrolls as glTF defines it', (topology, count, elements) => {
  expect([...listElements(topology, undefined, count)]).toEqual(elements);
});

test('vertex colours in bytes run to 255', () => {
  const mesh = new Mesh({ positions: [0, 0, 0], colors: Uint8Array.of(255, 51, 0), topology: 'points' });
  expect(mesh.geometry.colors).toEqual(Float32Array.of(1, 0.2, 0));
});
