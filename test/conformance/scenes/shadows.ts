import {
  AmbientLight,
  DirectionalLight,
  MeshInstancer,
  PerspectiveCamera,
  PointLight,
  Primitive,
  Scene,
  Shadow,
  SpotLight,
  StandardMaterial,
  Transform,
  cube,
  plane,
  quad,
} from 'diptych';
import { pixelAt } from '../compare';
import { light, probe, reflected } from '../expected';
import { at, pixelCamera, still, stripTexture, tile, unlit } from '../props';
import type { ConformanceScene, Picture, Probe } from '../scene';

type Point = [x: number, y: number, z: number];

const AMBIENT = 0.1;
const SHADE = light(AMBIENT);
const matte = (): StandardMaterial => new StandardMaterial();

/** The sun comes from the left at 45°, so each caster's shadow lies as far to its right as it floats above the wall. */
const SUNLIT = light(AMBIENT + 2 * reflected({ base: 1, toLight: [-1, 0, 1] }));

function edges(left: number, right: number, y: number, what: string): Probe[] {
  return [
    probe(left - 2, y, SUNLIT, `just left of the shadow of ${what}`),
    probe(left + 1, y, SHADE, `just inside the left edge of the shadow of ${what}`),
    probe(right - 2, y, SHADE, `just inside the right edge of the shadow of ${what}`),
    probe(right + 1, y, SUNLIT, `just right of the shadow of ${what}`),
  ];
}

/** A pixel of the wall, lit by a lamp of this intensity. */
function lampLit(x: number, y: number, [lampX, lampY, height]: Point, intensity: number, why: string): Probe {
  const toLight: Point = [lampX - x - 0.5, lampY + y + 0.5, height];
  return probe(x, y, light(AMBIENT + (intensity * reflected({ base: 1, toLight })) / Math.hypot(...toLight) ** 2), why);
}

const SPOT = at(32, 32, 60);
const BULB = at(32, 32, 12);

/** A 90° camera, 128 pixels square, stands 2 above a floor and looks down −Z. The sun is 30° high, on the left. */
const TO_SUN: Point = [-Math.sqrt(3), 1, 0];
const floorAt = (x: number, y: number): Point => [(2 * (x - 63.5)) / (y - 63.5), 0, -128 / (y - 63.5)];

/** A long wall, 1 high, has its face at x = 0. Its shadow runs from its foot to x = √3, through every cascade. */
function checkFloor(picture: Picture): void {
  for (let y = 67; y < 128; y++) {
    for (let x = 64; x < 128; x++) {
      const [across, , z] = floorAt(x, y);
      const inShadow = floorAt(x + 2, y - 1)[0] < Math.sqrt(3);
      if (!inShadow && floorAt(x - 2, y + 1)[0] < Math.sqrt(3)) continue;
      const lit = AMBIENT + 4 * reflected({ base: 1, normal: [0, 1, 0], toLight: TO_SUN, toEye: [-across, 2, -z] });
      const [expected] = inShadow ? SHADE : light(lit);
      const [red] = pixelAt(picture, x, y);
      if (Math.abs(red - expected) <= 1) continue;
      throw new Error(`(${x}, ${y}) is ${red}, not ${expected}: ${inShadow ? 'a gap in the shadow' : 'acne'}`);
    }
  }
}

export const scenes: ConformanceScene[] = [
  {
    name: 'shadows/every-kind-of-caster',
    build(renderer) {
      const scene = new Scene();
      const camera = pixelCamera();
      const square = quad({ material: unlit('#ff0000') });
      const halfClear = stripTexture([[255, 0, 0, 0], [255, 0, 0, 255]]);
      const drawn = new Transform({ position: at(8, 32, 12), scale: [8, 8, 8] });
      scene.add(new AmbientLight({ intensity: AMBIENT }));
      const shadow = new Shadow({ size: 512, distance: 200, cascades: 2 });
      scene.add(new DirectionalLight({ direction: [1, 0, -1], intensity: 2, shadow }));
      scene.add(tile(matte(), at(32, 32), 64));
      scene.add(tile('#ff0000', at(8, 8, 12), 8));
      scene.add(new MeshInstancer(square)).add({ position: at(8, 20, 12), scale: [8, 8, 8] });
      scene.add(tile(unlit('#ffffff', { texture: halfClear, alphaMode: 'mask' }), at(8, 48, 20), 16));
      scene.add(tile('#ff0000', at(40, 8, 12), 8)).castShadow = false;
      scene.add(tile('#ff0000', at(40, 20, 12), 8));
      scene.add(tile(matte(), at(52, 20, 0.01), 12)).receiveShadow = false;
      scene.add(tile('#ff0000', at(-248, 48, 300), 8));
      return () => {
        renderer.drawMesh(drawn, square);
        renderer.render(scene, camera);
      };
    },
    probes: [
      ...edges(16, 24, 8, 'a primitive'),
      ...edges(16, 24, 20, 'an instance'),
      ...edges(16, 24, 32, 'drawMesh'),
      ...edges(28, 36, 48, "a cut-out's solid half"),
      ...edges(48, 56, 48, 'a primitive far out of view'),
      probe(52, 8, SUNLIT, 'castShadow is off'),
      probe(52, 20, SUNLIT, 'receiveShadow is off'),
    ],
  },
  {
    name: 'shadows/cascades-leave-no-acne-or-gap',
    size: [128, 128],
    options: { samples: 1 },
    build(renderer) {
      const scene = new Scene();
      const camera = new PerspectiveCamera({ fov: 90, position: [0, 2, 0] });
      const material = matte();
      scene.add(new AmbientLight({ intensity: AMBIENT }));
      scene.add(new DirectionalLight({ direction: TO_SUN.map((part) => -part), intensity: 4, shadow: new Shadow() }));
      scene.add(new Primitive(plane({ material }), { scale: [200, 1, 200] }));
      scene.add(new Primitive(cube({ material }), { position: [-0.5, 0.5, 0], scale: [1, 1, 200] }));
      return () => renderer.render(scene, camera);
    },
    probes: [probe(64, 120, SHADE, "the shadow at the wall's foot")],
    check: checkFloor,
  },
  {
    name: 'shadows/spot',
    build: still((scene) => {
      scene.add(new AmbientLight({ intensity: AMBIENT }));
      scene.add(new SpotLight({ position: SPOT, intensity: 6000, innerAngle: 0.7, shadow: new Shadow({ size: 512 }) }));
      scene.add(tile(matte(), at(32, 32), 64));
      // Halfway to the light, so its shadow is twice as large and as far out: 44 to 60 across, and 8 to 24 down.
      scene.add(tile('#ff0000', at(42, 24, 30), 8));
    }),
    probes: [
      lampLit(42, 14, SPOT, 6000, 'left of the shadow'),
      probe(45, 14, SHADE, 'inside its left edge'),
      probe(58, 14, SHADE, 'inside its right edge'),
      lampLit(61, 14, SPOT, 6000, 'right of it'),
      lampLit(52, 6, SPOT, 6000, 'above it'),
      probe(52, 9, SHADE, 'inside its top edge'),
      probe(52, 22, SHADE, 'inside its bottom edge'),
      lampLit(52, 25, SPOT, 6000, 'below it'),
    ],
  },
  {
    name: 'shadows/point',
    build: still((scene) => {
      scene.add(new AmbientLight({ intensity: AMBIENT }));
      scene.add(new PointLight({ position: BULB, intensity: 900, shadow: new Shadow({ size: 256 }) }));
      scene.add(tile(matte(), at(32, 32), 64));
      const places = [[42, 32], [22, 28], [32, 42], [36, 22], [32, 32]];
      for (const [x, y] of places) scene.add(tile('#ff0000', at(x, y, 6), 4));
    }),
    probes: [
      probe(52, 32, SHADE, 'towards +X'),
      probe(12, 24, SHADE, 'towards −X'),
      probe(32, 52, SHADE, 'towards −Y'),
      probe(40, 12, SHADE, 'towards +Y'),
      probe(34, 34, SHADE, 'towards −Z'),
      lampLit(12, 40, BULB, 900, 'mirrored from the shadow towards −X'),
      lampLit(24, 12, BULB, 900, 'mirrored from the shadow towards +Y'),
      lampLit(46, 46, BULB, 900, 'on the seam between two maps'),
    ],
  },
];
