import { Group, Primitive, Scene, UnlitMaterial, cube } from 'diptych';
import fc from 'fast-check';
import { INDEX } from '../../src/scene/scene-node';
import { fault, near } from '../support/core.js';

const group = (name) => new Group({ name });
const names = (nodes) => nodes.map(({ name }) => name).join(' ');

function family() {
  const root = group('root');
  const a = root.add(group('a'));
  return { root, a, a1: a.add(group('a1')), b: root.add(group('b')) };
}

function visited(root, visit) {
  const nodes = [];
  root.traverse((node) => {
    nodes.push(node);
    visit?.(node);
  });
  return names(nodes);
}

test('add takes a child from its old parent, and keeps its transform', () => {
  const { a, a1, b } = family();
  a1.transform.setPosition(1, 0, 0);
  b.transform.setPosition(0, 2, 0);
  expect(b.add(a1)).toBe(a1);
  expect([a1.parent.name, names(a.children), names(b.children)]).toEqual(['b', '', 'a1']);
  expect(a1.transform.worldPosition).toEqual([1, 2, 0]);
});

test("remove leaves another's child where it is", () => {
  const { root, a, a1 } = family();
  root.remove(a1);
  root.remove(a);
  expect([names(root.children), a.parent, a1.parent.name]).toEqual(['b', undefined, 'a']);
});

test('find and traverse go parents first, and stay in the branch', () => {
  const { root, a, a1 } = family();
  root.add(group('a1'));
  expect([visited(root), visited(a)]).toEqual(['root a a1 b a1', 'a a1']);
  expect(root.find('a1')).toBe(a1);
  expect(a.find('b')).toBeUndefined();
});

test('removing nodes while visiting or looping over them skips none', () => {
  expect(visited(family().root, (node) => node.parent?.remove(node))).toBe('root a a1 b');
  const { root } = family();
  for (const child of root.children) root.remove(child);
  expect(root.children).toEqual([]);
});

test('a cycle is refused by name, and changes nothing', () => {
  const { root, a, a1 } = family();
  expect(() => a1.add(root)).toThrow(fault('cycle', '"a1"', '"root"'));
  expect(() => a.add(a)).toThrow(fault('cycle', '"a"'));
  expect(visited(root)).toBe('root a a1 b');
});

test('a scene or a mesh as a child, and a primitive with no mesh, are refused', () => {
  expect(() => group('g').add(new Scene({ name: 'Inner' }))).toThrow(fault('invalid-hierarchy', '"Inner"'));
  expect(() => group('g').add(cube())).toThrow(fault('invalid-value', 'new Primitive'));
  expect(() => new Primitive(undefined, { name: 'Empty' })).toThrow(fault('invalid-value', '"Empty"', 'mesh'));
});

test('a chain deeper than the call stack can be added, searched and placed', () => {
  const leaf = group('leaf');
  let top = leaf;
  for (let i = 0; i < 20_000; i++) top = new Group({ position: [1, 0, 0] }).add(top).parent;
  const scene = new Scene();
  scene.add(top);
  expect(scene.find('leaf').transform.worldPosition).toEqual([20_000, 0, 0]);
});

test('world bounds hold every descendant where it is now, and follow edits to the mesh', () => {
  const root = new Group({ position: [10, 0, 0], scale: [-2, 2, 2] });
  expect(root.worldBounds.min[0]).toBe(Infinity);
  const mesh = cube();
  root.add(new Primitive(mesh));
  root.add(new Primitive(mesh)).transform.setPosition(0, 3, 0).setAxisAngle([0, 1, 0], Math.PI / 4);
  const { SQRT2 } = Math;
  expect(root.worldBounds).toEqual({ min: near([10 - SQRT2, -1, -SQRT2]), max: near([10 + SQRT2, 7, SQRT2]) });
  mesh.update({ positions: cube({ size: 2 }).positions });
  expect(root.worldBounds.max[1]).toBeCloseTo(8);
});

test('the effective material alone decides whether a primitive is transparent', () => {
  const [solid, glass] = [1, 0.5].map((opacity) => new UnlitMaterial({ opacity }));
  const transparent = (fallback, material) => new Primitive(cube({ material: fallback }), { material }).hasTransparency;
  expect([transparent(), transparent(solid), transparent(glass, solid)]).toEqual([false, false, false]);
  expect([transparent(glass), transparent(solid, glass), transparent(undefined, glass)]).toEqual([true, true, true]);
});

test("after any edits, each scene's table holds exactly its primitives, placed and hidden as the tree says", () => {
  const node = fc.nat(9);
  const edit = fc.tuple(fc.constantFrom('add', 'add', 'remove', 'move', 'mirror', 'toggle', 'frame'), node, node);
  const mesh = cube();
  const shown = (each) => !each || (each.visible && shown(each.parent));
  const property = fc.property(fc.array(edit, { minLength: 20, maxLength: 60 }), (edits) => {
    const scenes = [new Scene(), new Scene()];
    const nodes = [...scenes, ...Array.from({ length: 8 }, () => new Primitive(mesh))];
    for (const [action, first, second] of edits) {
      const [a, b] = [nodes[first], nodes[second]];
      if (action === 'add' && !scenes.includes(b) && !b.contains(a)) a.add(b);
      if (action === 'remove') a.parent?.remove(a);
      if (action === 'move') a.transform.setPosition(second, 1, 0);
      if (action === 'mirror') a.transform.setScale(-a.transform.scale[0], 1, 1);
      if (action === 'toggle') a.visible = !a.visible;
      if (action === 'frame') scenes[second % 2][INDEX].update();
    }
    for (const scene of scenes) {
      const index = scene[INDEX];
      index.update();
      const filed = index.bins.flatMap(({ rows, size, mirrored }) =>
        rows.slice(0, size).map((row) => {
          return [index.ownerOf(row).id, index.spheres[4 * row] + 0, index.masks[row], mirrored];
        }),
      );
      const expected = nodes.slice(2).filter((each) => scene.contains(each)).map((each) => {
        const world = each.transform.worldMatrix;
        return [each.id, world[12] + 0, +shown(each), world[0] < 0];
      });
      expect(filed.sort(([a], [b]) => a - b)).toEqual(expected);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
