import { AmbientLight, DirectionalLight, Group, Mesh, PerspectiveCamera, Scene, StandardMaterial, quad } from 'diptych';
import { BLACK, decode, light, probe, reflected } from '../expected';
import { at, still, stripTexture, tile } from '../props';
import type { ConformanceScene } from '../scene';

const SURFACES = [0, 0.5, 1].flatMap((metallic) => [0.4, 0.7, 1].map((roughness) => ({ metallic, roughness })));
const BASE = [0.8, 0.4, 0.1];
const TO_LIGHT = [1, 0, 2] as const;

function matte(options?: ConstructorParameters<typeof StandardMaterial>[0]): StandardMaterial {
  return new StandardMaterial({ color: [0.5, 0.5, 0.5], ...options });
}

function sun(): DirectionalLight {
  return new DirectionalLight({ direction: TO_LIGHT.map((value) => -value), intensity: 3 });
}

/** What `matte` shows under `sun`. */
function sunlit(normal: [number, number, number]): ReturnType<typeof light> {
  return light(3 * reflected({ base: 0.5, normal, toLight: TO_LIGHT }));
}

export const scenes: ConformanceScene[] = [
  {
    name: 'shading/a-scene-has-no-light-of-its-own',
    size: [32, 16],
    build: still((scene) => {
      scene.background = '#0000ff';
      scene.add(new AmbientLight({ visible: false }));
      scene.add(new Group({ visible: false })).add(sun());
      scene.add(tile(matte(), at(8, 8)));
      scene.add(tile(matte({ emissive: [0.5, 0.25, 0] }), at(24, 8)));
    }),
    probes: [probe(8, 8, BLACK, 'hidden lights give none'), probe(24, 8, light(0.5, 0.25, 0), 'emission needs none')],
  },
  {
    name: 'shading/a-normal-of-no-length-faces-the-eye',
    size: [16, 16],
    build: still((scene) => {
      scene.add(sun());
      scene.add(tile(matte(), at(8, 8), 12, new Mesh({ ...quad().geometry, normals: new Float32Array(12) })));
    }),
    probes: [probe(8, 8, sunlit([0, 0, 1]), 'lit, and not the black of NaN')],
  },
  {
    name: 'shading/ambient-scales-base-colour',
    size: [32, 16],
    build: still((scene) => {
      scene.add(new AmbientLight({ intensity: 0.5 }));
      scene.add(new AmbientLight({ color: [0, 1, 0], intensity: 0.25 }));
      const tinted = new Mesh({ ...quad().geometry, colors: Array(4).fill([1, 1, 0.5]).flat() });
      scene.add(tile(matte({ color: BASE }), at(8, 8)));
      scene.add(tile(matte({ texture: stripTexture([[188, 255, 255, 255]]) }), at(24, 8), 12, tinted));
    }),
    probes: [
      probe(8, 8, light(0.8 * 0.5, 0.4 * 0.75, 0.1 * 0.5), 'two ambient lights add'),
      probe(24, 8, light(0.5 * decode(188) * 0.5, 0.5 * 0.75, 0.25 * 0.5), 'a texture and vertex colours'),
    ],
  },
  {
    name: 'shading/metallic-roughness-follows-gltf',
    size: [144, 16],
    build: still((scene) => {
      scene.add(sun());
      for (const [i, surface] of SURFACES.entries()) {
        scene.add(tile(matte({ color: BASE, ...surface }), at(8 + 16 * i, 8)));
      }
    }),
    probes: SURFACES.map((surface, i) => {
      const [r, g, b] = BASE.map((base) => 3 * reflected({ base, ...surface, toLight: TO_LIGHT }));
      return probe(8 + 16 * i, 8, light(r, g, b), `metallic ${surface.metallic}, roughness ${surface.roughness}`);
    }),
  },
  {
    name: 'shading/highlight-follows-the-eye',
    build(renderer) {
      const scene = new Scene();
      scene.add(new DirectionalLight({ direction: [-1, 0, -2], intensity: 0.5 }));
      scene.add(tile(matte({ metallic: 1, roughness: 0.5 }), [0, 0, 0], 64));
      const camera = new PerspectiveCamera({ fov: 90, position: [0, 0, 32] });
      return () => renderer.render(scene, camera);
    },
    probes: [[48, 32], [40, 24], [16, 32]].map(([x, y]) => {
      const toEye = [31.5 - x, y - 31.5, 32] as const;
      const value = 0.5 * reflected({ base: 0.5, metallic: 1, roughness: 0.5, toLight: TO_LIGHT, toEye });
      return probe(x, y, light(value), 'the highlight peaks at (48, 32)');
    }),
  },
  {
    name: 'shading/both-sides-of-a-quad',
    size: [80, 16],
    build: still((scene) => {
      scene.add(sun());
      const material = matte({ doubleSided: true });
      const flat = new Mesh({ ...quad().geometry, normals: undefined });
      const turned = (x: number, angle: number, mesh?: Mesh): ReturnType<typeof tile> => {
        const each = scene.add(tile(material, at(x, 8), 12, mesh));
        each.transform.setAxisAngle([0, 1, 0], angle);
        return each;
      };
      turned(8, Math.PI / 4);
      turned(24, Math.PI / 4 + Math.PI);
      turned(40, Math.PI / 4 + Math.PI).transform.setScale(-12, 12, 12);
      turned(56, Math.PI / 4, flat);
      turned(72, Math.PI / 4 + Math.PI, flat);
    }),
    probes: ['the front', 'the back', 'the back, mirrored', 'a front with no normals', 'a back with no normals'].map(
      (why, i) => probe(8 + 16 * i, 8, sunlit([1, 0, 1]), why),
    ),
  },
  {
    name: 'shading/normals-follow-the-transform',
    size: [64, 16],
    build: still((scene) => {
      scene.add(sun());
      // A slope that faces (1, 0, 1).
      const positions = quad().positions.map((value, i, all) => (i % 3 === 2 ? -all[i - 2] : value));
      const normals = Array(4).fill([Math.SQRT1_2, 0, Math.SQRT1_2]).flat();
      const slope = new Mesh({ ...quad().geometry, positions, normals });
      scene.add(tile(matte(), at(8, 8), 12, slope)).transform.setScale(12, 12, 48);
      scene.add(tile(matte(), at(24, 8), 12, slope)).transform.setScale(-12, 12, 12);
      scene.add(tile(matte(), at(40, 8), 12, slope)).transform.setScale(-12, 12, 48);
      const stretched = scene.add(new Group({ position: at(56, 8), scale: [1, 1, 4] }));
      stretched.add(tile(matte(), [0, 0, 0])).transform.setAxisAngle([0, 1, 0], Math.PI / 4);
    }),
    probes: [
      probe(8, 8, sunlit([4, 0, 1]), 'stretched'),
      probe(24, 8, sunlit([-1, 0, 1]), 'mirrored'),
      probe(40, 8, BLACK, 'mirrored and stretched away from the light'),
      probe(56, 8, sunlit([4, 0, 1]), 'sheared by its parent'),
    ],
  },
];
