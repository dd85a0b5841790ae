/** What a view may say beyond its scene and camera: a material for every mesh, and what it clears. */
import { DirectionalLight, MeshInstancer, Scene, Shadow, StandardMaterial, quad } from 'diptych';
import { BLACK, BLUE, GREEN, RED, light, probe, reflected } from '../expected';
import { at, pixelCamera, tile, unlit } from '../props';
import type { ConformanceScene } from '../scene';

const CLAY = light(reflected({ base: 0.5, toLight: [-1, 0, 1] }));

export const scenes: ConformanceScene[] = [
  {
    name: 'views/one-material-for-every-mesh',
    size: [128, 64],
    build(renderer) {
      const scene = new Scene({ background: '#0000ff' });
      scene.add(new DirectionalLight({ direction: [1, 0, -1], intensity: 1, shadow: new Shadow({ size: 256 }) }));
      scene.add(tile('#ff0000', at(16, 16, 20), 10));
      scene.add(tile('#ff0000', at(36, 16), 24));
      scene.add(tile(unlit('#00ff00', { opacity: 0.25 }), at(16, 48)));
      const instancer = scene.add(new MeshInstancer(quad({ material: unlit('#ff0000') })));
      instancer.add({ position: at(48, 48), scale: [9, 9, 9] });
      const camera = pixelCamera();
      const clay = new StandardMaterial({ color: [0.5, 0.5, 0.5], roughness: 1, metallic: 0 });
      const viewport = (x: number) => ({ x, y: 0, width: 64, height: 64 });
      const ghost = unlit('#ff0000', { opacity: 0.5 });
      return () =>
        renderer.render([
          { scene, camera, viewport: viewport(0), material: clay },
          { scene, camera, viewport: viewport(64), material: ghost },
        ]);
    },
    probes: [
      probe(16, 16, CLAY, 'an unlit mesh, in clay'),
      probe(36, 16, BLACK, 'its shadow'),
      probe(16, 48, CLAY, 'a blended mesh, in clay'),
      probe(48, 48, CLAY, 'an instance, in clay'),
      probe(80, 16, light(0.5, 0, 0.5), 'an opaque mesh, as a ghost'),
      probe(112, 48, light(0.5, 0, 0.5), 'an instance, as a ghost'),
    ],
  },
  {
    name: 'views/keep-colour-and-depth',
    build(renderer) {
      const world = new Scene({ background: '#0000ff' });
      world.add(tile('#ff0000', at(32, 32), 32));
      const second = new Scene({ background: '#ffffff' });
      second.add(tile('#00ff00', at(16, 24, -10), 10));
      second.add(tile('#00ff00', at(48, 24, 10), 10));
      const third = new Scene({ background: '#ffffff' });
      third.add(tile('#00ff00', at(32, 40, -10), 8));
      const camera = pixelCamera();
      return () =>
        renderer.render([
          { scene: world, camera },
          { scene: second, camera, clear: { color: false, depth: false } },
          { scene: third, camera, clear: { color: false } },
        ]);
    },
    probes: [
      probe(4, 4, BLUE, 'the first background, which the others leave'),
      probe(13, 24, GREEN, "the second view's mesh"),
      probe(19, 24, RED, "where the first view's depth hides it"),
      probe(45, 24, GREEN, 'where it lies in front'),
      probe(32, 40, GREEN, 'the third view clears the depth'),
    ],
  },
];
