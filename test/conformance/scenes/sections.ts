/** Clip planes cut every kind of mesh, and caps fill the cuts in closed ones. */
import {
  AmbientLight,
  ClipCap,
  DirectionalLight,
  Group,
  MeshInstancer,
  PerspectiveCamera,
  Primitive,
  Scene,
  Shadow,
  StandardMaterial,
  cube,
  cylinder,
  quad,
  sphere,
  torus,
  type ClipPlane,
} from 'diptych';
import { BLACK, BLUE, GREEN, RED, WHITE, YELLOW, checkCount, light, probe, reflected } from '../expected';
import { at, pixelCamera, still, tile, unlit } from '../props';
import type { ConformanceScene } from '../scene';

const rightOf = (x: number): ClipPlane => ({ point: [x, 0, 0], normal: [2, 0, 0] });
const above = (y: number): ClipPlane => ({ point: at(0, y), normal: [0, 1, 0] });
const behind = (z: number): ClipPlane => ({ point: [0, 0, z], normal: [0, 0, -1] });
const before = (z: number): ClipPlane => ({ point: [0, 0, z], normal: [0, 0, 1] });

const FAR = [500_000, 0, 5_400_000];
/** A white floor under a sun that shines from the left at 45°. */
const SUNLIT = light(reflected({ base: 1, toLight: [-1, 0, 1] }));

export const scenes: ConformanceScene[] = [
  {
    name: 'sections/planes-cut-all-below-a-node',
    build(renderer) {
      const scene = new Scene({ background: '#000000' });
      const mesh = quad();
      const red = unlit('#ff0000');
      const cut = scene.add(new Group({ clipPlanes: [rightOf(40)] }));
      cut.add(tile(red, at(16, 8), 12, mesh));
      scene.add(tile(red, at(40, 8), 12, mesh));
      cut.add(tile(unlit('#ffffff', { opacity: 0.5 }), at(16, 24)));
      cut.add(tile(red, at(16, 40), 12, mesh)).clipPlanes = [above(40)];
      for (const [y, opacity] of [[53, 1], [60, 0.5]]) {
        const material = unlit('#00ff00', { opacity });
        cut.add(new MeshInstancer(mesh, { material })).add({ position: at(16, y), scale: [12, 4, 1] });
      }
      const freed = scene.add(tile('#0000ff', at(40, 40)));
      freed.clipPlanes = [rightOf(100)];
      renderer.render(scene, pixelCamera());
      cut.clipPlanes = [rightOf(16)];
      freed.clipPlanes = [];
      return () => renderer.render(scene, pixelCamera());
    },
    probes: [
      ...[8, 24, 37, 53, 60].map((y) => probe(15, y, BLACK, 'left of the plane, as it was last placed')),
      probe(16, 8, RED, 'right of the plane'),
      probe(35, 8, RED, 'the same mesh and material, outside the group'),
      probe(16, 24, light(0.5), 'a blended mesh'),
      probe(16, 39, RED, "what a node's own plane and its parent's both keep"),
      probe(16, 40, BLACK, "what only its parent's keeps"),
      probe(16, 53, GREEN, 'an instance'),
      probe(16, 60, light(0, 0.5, 0), 'a blended instance'),
      probe(40, 40, BLUE, 'a node whose planes were taken away'),
    ],
  },
  {
    name: 'sections/caps-fill-closed-meshes',
    size: [96, 64],
    build: still((scene) => {
      const capped = scene.add(new Group({ clipPlanes: [behind(0)], clipCap: new ClipCap({ color: '#ff0000' }) }));
      const ring = capped.add(tile('#0000ff', at(16, 16, 0.5), 20, torus({ radius: 0.5, tubeRadius: 0.2 })));
      ring.transform.setEuler(Math.PI / 2, 0, 0);
      capped.add(tile('#00ff00', at(48, 16), 24, sphere())).clipCap = new ClipCap();
      capped.add(tile('#ffffff', at(48, 16, -4), 6, cube()));
      capped.add(tile(unlit('#ffff00', { doubleSided: true }), at(80, 16, -5), 20)).transform.setEuler(0, Math.PI, 0);
      capped.add(tile('#0000ff', at(16, 48), 24, sphere())).clipPlanes = [before(-3), rightOf(12)];
      const cubes = capped.add(new MeshInstancer(cube({ material: unlit('#0000ff') })));
      cubes.add({ position: at(42, 48), scale: [8, 8, 8] });
      cubes.add({ position: at(54, 48, -9), scale: [8, 8, 8] });
      capped.add(tile('#0000ff', at(80, 48), 20, cube())).transform.setScale(-20, 20, 20);
      scene.add(tile('#ffffff', at(86, 54, 5), 4));
    }),
    probes: [
      probe(6, 16, RED, "the cut through a ring's tube"),
      probe(16, 16, BLACK, "the ring's hole"),
      probe(40, 16, GREEN, "a nearer cap with no colour takes the material's"),
      probe(48, 16, GREEN, 'a cap hides what lies inside its mesh'),
      probe(80, 16, YELLOW, 'an open mesh seen from behind has no cap'),
      probe(16, 48, RED, 'a slice, whose far side is cut too'),
      probe(10, 48, BLACK, 'a cap ends at the next plane'),
      probe(42, 48, RED, 'an instance that is cut'),
      probe(54, 48, BLUE, 'an instance that lies behind the plane'),
      probe(76, 44, RED, 'a mirrored mesh'),
      probe(86, 54, WHITE, 'what lies in front of a cap'),
    ],
  },
  {
    name: 'sections/buried-faces-stay-behind-a-cap',
    build(renderer) {
      const scene = new Scene({ background: '#000000' });
      const capped = scene.add(new Group({ clipPlanes: [behind(0)], clipCap: new ClipCap({ color: '#ff0000' }) }));
      const material = unlit('#00ff00');
      capped.add(new Primitive(cube(), { material, scale: [8, 8, 4] }));
      for (let i = 0; i < 9; i++) {
        const bolt = new Primitive(cylinder({ radius: 0.1 + 0.02 * i, height: 3 }), { material });
        capped.add(bolt).transform.setPosition(0.6 * (i % 3) - 0.6, 0.6 * Math.floor(i / 3) - 0.6, 0);
        bolt.transform.setEuler(Math.PI / 2 + 0.1 * i, 0, 0.2 * i);
      }
      const camera = new PerspectiveCamera({ position: [0.5, 0.3, 2.5] });
      camera.transform.lookAt([0, 0, 0]);
      return () => renderer.render(scene, camera);
    },
    probes: [probe(32, 32, RED, 'the cap')],
    check({ data }) {
      const greens = data.filter((value, index) => index % 4 === 1 && value > 0);
      checkCount('pixels that show a buried face', greens.length, 0);
    },
  },
  {
    name: 'sections/shadows-follow-planes-and-caps',
    build: still((scene) => {
      const material = new StandardMaterial({ roughness: 1, metallic: 0 });
      scene.add(new DirectionalLight({ direction: [1, 0, -1], intensity: 1, shadow: new Shadow({ size: 256 }) }));
      scene.add(tile(material, at(32, 32), 64));
      scene.add(tile(material, at(16, 16, 24), 16)).clipPlanes = [above(16)];
      const slice = scene.add(tile(material, at(16, 48, 24), 24, sphere()));
      slice.clipPlanes = [behind(25), before(23)];
      slice.clipCap = new ClipCap();
    }),
    probes: [
      probe(40, 11, BLACK, 'the shadow of the half that is kept'),
      probe(40, 21, SUNLIT, 'the half that is cut away casts none'),
      probe(40, 48, BLACK, 'light does not pass through the two caps of a slice'),
      probe(16, 48, SUNLIT, 'a cap is lit as a surface in its plane, and does not shade itself'),
    ],
  },
  {
    name: 'sections/in-perspective-far-from-the-origin',
    options: { toneMapping: 'neutral' },
    build(renderer) {
      const [x, , z] = FAR;
      const scene = new Scene({ background: '#000000' });
      scene.add(new AmbientLight({ intensity: 0.5 }));
      const clipPlanes = [behind(z + 0.1), rightOf(x + 0.01)];
      const box = new Primitive(cube({ material: new StandardMaterial() }), { position: FAR, clipPlanes });
      scene.add(box).clipCap = new ClipCap({ color: [1, 0.5, 0.5] });
      // The cap is 1 from the eye, where a unit is 32 pixels.
      const camera = new PerspectiveCamera({ fov: 90, position: [x + 0.01, 0, z + 1.1] });
      return () => renderer.render(scene, camera);
    },
    probes: [
      probe(31, 32, BLACK, 'a plane holds to a centimetre'),
      // Below its shoulder, the neutral curve takes 0.04 from each channel.
      ...[33, 46].map((x) => probe(x, 32, light(0.46, 0.21, 0.21), 'the cap, under ambient light')),
      probe(49, 32, BLACK, 'past its edge'),
    ],
  },
];
