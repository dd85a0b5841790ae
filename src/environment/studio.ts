import { checkOptions } from '../math/options';
import { ENVIRONMENT_SETTINGS, type EnvironmentSettings } from '../scene/environment-asset';
import { Environment } from './environment';

const WIDTH = 512;
const HEIGHT = 256;

/**
 * Angles are in degrees. A bearing of 0 is +Z, where a camera usually stands, and 90 is +X.
 * `size` is half the width and height, at a distance of 1.
 */
const SOFTBOXES = [
  { bearing: -40, elevation: 35, size: [0.36, 0.28], light: 10 },
  { bearing: 60, elevation: 12, size: [0.24, 0.4], light: 3.5 },
  { bearing: 150, elevation: 25, size: [0.1, 0.55], light: 9 },
  { bearing: -125, elevation: 15, size: [0.14, 0.45], light: 5 },
  { bearing: 180, elevation: 80, size: [0.45, 0.25], light: 4 },
];
const SOFT_EDGE = 0.04;

const radians = (degrees: number): number => (degrees * Math.PI) / 180;

function ease(value: number): number {
  const t = Math.min(Math.max(value, 0), 1);
  return t * t * (3 - 2 * t);
}

function lightFrom(bearing: number, elevation: number): number {
  const up = Math.sin(elevation);
  const level = Math.cos(elevation);
  // A floor that darkens towards the walls gives a mirror a horizon to show.
  let light = up > 0 ? 0.42 - 0.12 * up : 0.14 - 0.2 * up + 0.28 * ease(1 + 12 * up);
  for (const box of SOFTBOXES) {
    const turn = bearing - radians(box.bearing);
    const tilt = radians(box.elevation);
    const ahead = level * Math.cos(turn) * Math.cos(tilt) + up * Math.sin(tilt);
    if (ahead < 0.5) continue;
    const x = (level * Math.sin(turn)) / ahead;
    const y = (up * Math.cos(tilt) - level * Math.cos(turn) * Math.sin(tilt)) / ahead;
    const inside = ease((box.size[0] - Math.abs(x)) / SOFT_EDGE) * ease((box.size[1] - Math.abs(y)) / SOFT_EDGE);
    light += box.light * inside * (1 - 0.6 * (x * x + y * y));
  }
  return light;
}

/** A neutral photographer's studio that needs no file: a grey room with five soft lights. Make one, and share it. */
export function studioEnvironment(settings: EnvironmentSettings = {}): Environment {
  const { name = 'Studio' } = checkOptions('studioEnvironment', settings, ENVIRONMENT_SETTINGS);
  const data = new Float32Array(3 * WIDTH * HEIGHT);
  for (let y = 0, at = 0; y < HEIGHT; y++) {
    for (let x = 0; x < WIDTH; x++, at += 3) {
      const bearing = Math.PI * (1.5 - (2 * (x + 0.5)) / WIDTH);
      data[at] = data[at + 1] = data[at + 2] = lightFrom(bearing, Math.PI * (0.5 - (y + 0.5) / HEIGHT));
    }
  }
  return new Environment({ ...settings, name, width: WIDTH, height: HEIGHT, data });
}
