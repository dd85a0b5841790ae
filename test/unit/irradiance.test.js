import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { ROOT } from '../../scripts/build/entry-points.js';
import { IRRADIANCE_SIDE } from '../../src/environment/irradiance.ts';
import { buildPanorama } from '../../src/environment/panorama.ts';
import { decodeRadiance } from '../../src/environment/radiance-file.ts';
import { diffuseLightOf, panorama, room } from '../conformance/panoramas.ts';

function fromHalf(bits) {
  return bits >> 10 ? 2 ** ((bits >> 10) - 15) * (1 + (bits & 1023) / 1024) : bits * 2 ** -24;
}

/** Reads the map as its description says, with a linear filter. */
function lookUp({ irradiance: { data }, scale }, normal) {
  const sizes = normal.map(Math.abs);
  const axis = sizes.indexOf(Math.max(...sizes));
  const [x, y] = [1, 2].map((step) => ((normal[(axis + step) % 3] / normal[axis] + 1) * (IRRADIANCE_SIDE - 1)) / 2);
  const top = IRRADIANCE_SIDE * (2 * axis + (normal[axis] < 0));
  const texel = (column, row, channel) => fromHalf(data[4 * ((top + row) * IRRADIANCE_SIDE + column) + channel]);
  const between = (at, value) => (1 - (at % 1)) * value(Math.floor(at)) + (at % 1) * value(Math.ceil(at));
  return [0, 1, 2].map((i) => scale * sizes[axis] * between(y, (row) => between(x, (column) => texel(column, row, i))));
}

const unit = (way) => way.map((part) => part / Math.hypot(...way));
const COUNT = 100;
const SPIRAL = Array.from({ length: COUNT }, (_, i) => {
  const y = (2 * i + 1) / COUNT - 1;
  return [Math.sqrt(1 - y * y) * Math.cos(2.4 * i), y, Math.sqrt(1 - y * y) * Math.sin(2.4 * i)];
});
const AXES = [[1, 0, 0], [-1, 0, 0], [0, 1, 0], [0, -1, 0], [0, 0, 1], [0, 0, -1]];

/** The hardest normals are those that a lamp grazes. */
function grazedBy([x, y, z]) {
  return SPIRAL.slice(0, COUNT / 2).map(([a, b, c]) => unit([y * c - z * b, z * a - x * c, x * b - y * a]));
}

const CEILING = [[0, 1, 0], [0.4, 1, 0], [-0.5, 1, 0], [0, 1, 0.7], [0.2, 1, -0.1]];
const SUN = [0.5, 0.4, -0.77];
const window = ([x, y, z]) => (x > 0.8 && Math.abs(y) < 0.3 && Math.abs(z) < 0.4 ? [8, 9, 12] : [0.05, 0.04, 0.03]);

/** The worst error in any channel, as a share of the integral. */
function worstError(image, lamp) {
  const built = buildPanorama(image);
  const exactly = diffuseLightOf(image);
  const errors = [...AXES, ...SPIRAL, ...grazedBy(lamp)].flatMap((normal) => {
    const exact = exactly(normal);
    return lookUp(built, normal).map((value, i) => Math.abs(value / exact[i] - 1));
  });
  return Math.max(...errors);
}

function brightestWay({ width, height, data }) {
  const pixel = Math.floor(data.indexOf(data.reduce((most, value) => Math.max(most, value))) / 3);
  return panorama((way) => way, width, height).data.subarray(3 * pixel, 3 * pixel + 3);
}

test.each([
  ['small ceiling lamps', panorama(room(CEILING, 0.02, [0.25, 0.2, 0.1]), 512), CEILING[0]],
  ['a sun', panorama(room([SUN], 0.008, [0.5, 0.5, 0.4]), 512), SUN],
  ['a hundred lamps, at an odd size', panorama(room(SPIRAL, 0.02, [0.1, 0.2, 0.3]), 300, 170), SPIRAL[70]],
  ['a window in a dark room', panorama(window), [1, 0.3, 0.4]],
])('diffuse light is within 2%% of the integral in all directions, under %s', (_, image, lamp) => {
  expect(worstError(image, lamp)).toBeLessThan(0.02);
});

const PHOTOGRAPHS = resolve(ROOT, process.env.ASSETS ?? '../shared/assets', 'hdr');

// The sample panoramas are not in the repository.
(existsSync(PHOTOGRAPHS) ? test : test.skip)('diffuse light is within 2% under each sample panorama', () => {
  const names = readdirSync(PHOTOGRAPHS).filter((name) => name.endsWith('.hdr'));
  expect(names).not.toHaveLength(0);
  for (const name of names) {
    const { width, height, data } = decodeRadiance(readFileSync(join(PHOTOGRAPHS, name)), name);
    const image = { width, height, data: data.filter((_, i) => i % 4 < 3) };
    expect(worstError(image, brightestWay(image))).toBeLessThan(0.02);
  }
});
