import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  DirectionalLight, Mesh, MeshInstancer, PerspectiveCamera, Primitive, Scene, Shadow, Skybox, StandardMaterial, Texture,
  cube, pick,
} from 'diptych';
import { ROOT } from '../../scripts/build/entry-points.js';
import { useRecorder } from '../support/core.js';

const start = useRecorder();

test('no internal member of a class has a name that a subclass could take', () => {
  const files = readdirSync(join(ROOT, 'src'), { recursive: true }).filter((file) => file.endsWith('.ts'));
  const members = files.flatMap((file) => {
    const source = readFileSync(join(ROOT, 'src', file), 'utf8');
    return [...source.matchAll(/^ {2}\/\*\*\s[\s*]*@internal.*?\*\/\s*([^\n]*)/gms)].map(([, line]) => line);
  });
  expect(members.length).toBeGreaterThan(20);
  expect(members.filter((line) => !/^(\w+ )*(\[[A-Z_]+\]|constructor\()/.test(line))).toEqual([]);
});

test("subclasses with an app's own fields draw and pick as their bases do", async () => {
  const names = ['index', 'slot', 'version', 'type', 'values', 'maps', 'content', 'sampler', 'instances', 'area'];
  const withFields = (Base) =>
    class extends Base {
      constructor(...parameters) {
        super(...parameters);
        for (const name of names) this[name] = 'mine';
      }
    };
  const outcome = async (derive) => {
    const { frame } = await start();
    const make = (Base, ...parameters) => new (derive(Base))(...parameters);
    const texture = make(Texture, { width: 1, height: 1, data: [0, 0, 0, 255] });
    const mesh = make(Mesh, { ...cube().geometry, material: make(StandardMaterial, { texture }) });
    const scene = make(Scene);
    const camera = make(PerspectiveCamera, { position: [0, 0, 5] });
    scene.add(make(DirectionalLight, { shadow: make(Shadow) }));
    scene.add(make(Skybox));
    scene.add(make(Primitive, mesh));
    scene.add(make(MeshInstancer, mesh)).add({ position: [1, 0, -2] });
    return { stats: frame(scene, camera), distance: pick(scene, camera, [32, 32]).distance };
  };
  const plain = await outcome((Base) => Base);
  expect(plain.distance).toBe(4.5);
  expect(await outcome(withFields)).toEqual(plain);
});
