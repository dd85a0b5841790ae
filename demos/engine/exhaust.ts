import { cube, DataTexture, defineMaterial, Group, Primitive } from 'diptych';
import source from './volume.wgsl';

const { cos, exp, hypot, sin } = Math;
const Volume = defineMaterial({ ...source, lit: false });

const [LENGTH, WIDTH] = [96, 48];
const [CENTRE, SIZE] = [[3.7, 0, 0], [3.8, 2.4, 2.4]] as const;
/** From cold to hot. */
const RAMP = [[40, 70, 200], [110, 60, 210], [215, 60, 150], [255, 120, 50], [255, 205, 90], [255, 255, 235]];

function eddy(x: number, y: number, z: number): number {
  return sin(17 * x + 6 * y + 2 * sin(7 * z)) + 0.5 * sin(37 * x + 9 * y - 13 * z);
}

/** A stand-in for a solver's results: a jet with shock diamonds, which swirls and cools as x goes from 0 to 1. */
function temperature(x: number, y: number, z: number): number {
  const radius = hypot(y + 0.17 * x * eddy(x, z, y), z + 0.17 * x * eddy(x, -y, z + 1));
  const sheath = 0.55 * exp(-((radius / (0.42 + 0.25 * x)) ** 4)) * (1 - x ** 2);
  const core = 0.5 * exp(-((radius / (0.24 + 0.09 * cos(26 * x))) ** 2)) * (1 - x);
  return Math.min(sheath + core, 1);
}

/** A box of temperatures behind the nozzle. */
export class Exhaust extends Group {
  readonly #material = new Volume({
    uniforms: { centre: CENTRE, size: SIZE },
    textures: {
      field: new DataTexture({ format: 'r8unorm', width: LENGTH, height: WIDTH, depth: WIDTH, data: sample() }),
      ramp: new DataTexture({
        format: 'rgba8unorm', colorSpace: 'srgb', width: RAMP.length, data: RAMP.flatMap((color) => [...color, 255]),
      }),
    },
    // The far faces show even from inside the box. The shader stops each ray at whatever is in the way.
    cull: 'front',
    depthTest: false,
    alphaMode: 'blend',
  });

  readonly uniforms = this.#material.uniforms;

  constructor() {
    super();
    this.add(new Primitive(cube({ size: SIZE }), { material: this.#material, position: CENTRE, castShadow: false }));
  }
}

function sample(): Uint8Array {
  const across = (index: number): number => (2 * (Math.floor(index) % WIDTH) + 1) / WIDTH - 1;
  return new Uint8Array(LENGTH * WIDTH * WIDTH).map((_, i) => {
    return 255 * temperature((i % LENGTH) / (LENGTH - 1), across(i / LENGTH), across(i / LENGTH / WIDTH));
  });
}
