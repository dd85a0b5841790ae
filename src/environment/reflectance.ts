import type { Pixels } from '../backend/resources';
import { memoize } from '../base/memoize';
import { toHalf } from '../math/half';

export const REFLECTANCE_SIDE = 32;
const SAMPLES = 512;

/**
 * The specular BRDF, integrated over all directions, as a scale in red and a bias in green for the reflectance at
 * normal incidence. The table runs across with the square root of N·V, and down with roughness.
 */
export const reflectanceTable = /* @__PURE__ */ memoize((): Pixels<Uint16Array> => {
  const data = new Uint16Array(4 * REFLECTANCE_SIDE ** 2);
  for (let y = 0, at = 0; y < REFLECTANCE_SIDE; y++) {
    const alpha2 = ((y + 0.5) / REFLECTANCE_SIDE) ** 4;
    const halfways = sampleGgx(alpha2);
    for (let x = 0; x < REFLECTANCE_SIDE; x++, at += 4) {
      data.set(integrate(((x + 0.5) / REFLECTANCE_SIDE) ** 2, alpha2, halfways).map(toHalf), at);
    }
  }
  return { width: REFLECTANCE_SIDE, height: REFLECTANCE_SIDE, data };
});

/** The x and z of halfway vectors around +Z, on a golden spiral, with the density of the GGX distribution. */
function sampleGgx(alpha2: number): Float64Array {
  const halfways = new Float64Array(2 * SAMPLES);
  for (let i = 0; i < SAMPLES; i++) {
    const share = (i + 0.5) / SAMPLES;
    const sine2 = (alpha2 * share) / (1 + (alpha2 - 1) * share);
    halfways[2 * i] = Math.sqrt(sine2) * Math.cos(2 * Math.PI * (i * 0.618034 - 0.5));
    halfways[2 * i + 1] = Math.sqrt(1 - sine2);
  }
  return halfways;
}

function integrate(nv: number, alpha2: number, halfways: Float64Array): [scale: number, bias: number] {
  const { sqrt } = Math;
  const sine = sqrt(1 - nv * nv);
  const eyeMasking = nv + sqrt(alpha2 + (1 - alpha2) * nv * nv);
  let all = 0;
  let bias = 0;
  for (let at = 0; at < halfways.length; at += 2) {
    const nh = halfways[at + 1];
    const vh = sine * halfways[at] + nv * nh;
    const nl = 2 * vh * nh - nv;
    if (nl <= 0) continue;
    const weight = (4 * nl * vh) / (nh * eyeMasking * (nl + sqrt(alpha2 + (1 - alpha2) * nl * nl)));
    const squared = (1 - vh) * (1 - vh);
    all += weight;
    bias += weight * squared * squared * (1 - vh);
  }
  return [(all - bias) / SAMPLES, bias / SAMPLES];
}
