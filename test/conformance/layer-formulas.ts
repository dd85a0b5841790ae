/** glTF's material extensions, worked out from their specifications with none of the renderer's code. */
import type { Triple } from './panoramas';

/** A surface, after its textures have been applied. Directions are in its tangent space. */
export interface Layers {
  readonly color: Triple;
  readonly metallic?: number;
  readonly roughness?: number;
  readonly emissive?: Triple;
  readonly ior?: number;
  readonly specular?: number;
  readonly specularColor?: Triple;
  readonly transmission?: number;
  readonly thickness?: number;
  readonly attenuationColor?: Triple;
  readonly attenuationDistance?: number;
  readonly diffuseTransmission?: number;
  readonly diffuseTransmissionColor?: Triple;
  readonly anisotropy?: number;
  readonly anisotropyRotation?: number;
  readonly iridescence?: number;
  readonly iridescenceIor?: number;
  readonly filmThickness?: number;
  readonly sheenColor?: Triple;
  readonly sheenRoughness?: number;
  readonly clearcoat?: number;
  readonly clearcoatRoughness?: number;
  readonly coatNormal?: Triple;
}

const { abs, cos, exp, hypot, max, min, PI, sin, sqrt } = Math;
const UP: Triple = [0, 0, 1];
const WHITE: Triple = [1, 1, 1];

export const triple = (part: (i: number) => number): Triple => [part(0), part(1), part(2)];
export const dot = (a: Triple, b: Triple): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const unit = (way: Triple): Triple => triple((i) => way[i] / hypot(...way));
const mix = (a: number, b: number, share: number): number => a + (b - a) * share;
const schlick = (f0: number, cosine: number): number => mix(f0, 1, (1 - abs(cosine)) ** 5);
const f0Between = (a: number, b: number): number => ((a - b) / (a + b)) ** 2;
const halfway = (a: Triple, b: Triple): Triple => unit(triple((i) => a[i] + b[i]));
const mirror = (way: Triple, normal: Triple): Triple => triple((i) => 2 * dot(way, normal) * normal[i] - way[i]);

/** Appendix B's specular BRDF, times N·L. */
function ggx(alpha: number, n: Triple, l: Triple, v: Triple): number {
  if (dot(n, l) <= 0) return 0;
  const distribution = alpha ** 2 / (PI * (dot(n, halfway(l, v)) ** 2 * (alpha ** 2 - 1) + 1) ** 2);
  const masking = (cosine: number): number => cosine + sqrt(mix(cosine ** 2, 1, alpha ** 2));
  return (dot(n, l) * distribution) / (masking(dot(n, l)) * masking(dot(n, v)));
}

function anisotropicGgx({ roughness = 1, anisotropy = 0, anisotropyRotation: turn = 0 }: Layers, l: Triple, v: Triple) {
  if (l[2] <= 0) return 0;
  const [t, b]: Triple[] = [[cos(turn), sin(turn), 0], [-sin(turn), cos(turn), 0]];
  const [at, ab] = [mix(roughness ** 2, 1, anisotropy ** 2), roughness ** 2];
  const h = halfway(l, v);
  const distribution = (at * ab) ** 3 / (PI * hypot(ab * dot(t, h), at * dot(b, h), at * ab * h[2]) ** 4);
  const stretched = (way: Triple): number => hypot(at * dot(t, way), ab * dot(b, way), way[2]);
  return l[2] * distribution * min(0.5 / (l[2] * stretched(v) + v[2] * stretched(l)), 1);
}

/** The Charlie distribution with Ashikhmin's visibility, times N·L. */
function sheenLobe(roughness: number, l: Triple, v: Triple): number {
  if (l[2] <= 0) return 0;
  const power = roughness ** -2;
  const distribution = ((2 + power) * (1 - halfway(l, v)[2] ** 2) ** (power / 2)) / (2 * PI);
  return (l[2] * distribution) / (4 * (l[2] + v[2] - l[2] * v[2]));
}

function sheenAlbedo({ sheenRoughness = 0.5 }: Layers, v: Triple): number {
  let sum = 0;
  for (let i = 0.5; i < 500; i++) {
    const level = sqrt(1 - (i / 500) ** 2);
    sum += sheenLobe(sheenRoughness, [level * cos(2.4 * i), level * sin(2.4 * i), i / 500], v);
  }
  return (2 * PI * sum) / 500;
}

/** The height, place and variance of the Gaussians that fit the eye's X, Y and Z, with the channel of each. */
const SENSITIVITY = [
  [5.4856e-13, 1.681e6, 4.3278e9, 0],
  [9.747e-14, 2.2399e6, 4.5282e9, 0],
  [4.4201e-13, 1.7953e6, 9.3046e9, 1],
  [5.2481e-13, 2.2084e6, 6.6121e9, 2],
];
const XYZ_TO_RGB: Triple[] = [[3.2405, -1.5371, -0.4985], [-0.9693, 1.876, 0.0416], [0.0556, -0.204, 1.0572]];

function filmFresnel({ iridescenceIor: ior = 1.3, filmThickness = 400 }: Layers, f0: Triple, cosine: number): Triple {
  const inside = sqrt(1 - (1 - cosine ** 2) / ior ** 2);
  const r12 = schlick(f0Between(ior, 1), cosine);
  const baseIor = triple((i) => (1 + sqrt(f0[i])) / (1 - sqrt(f0[i])));
  const harmonics = [1, 2].map((m) => {
    const phase = 2 * PI * m * 2 * ior * filmThickness * inside * 1e-9;
    const xyz: Triple = [0, 0, 0];
    for (const [height, place, variance, i] of SENSITIVITY) {
      const shift = m * (baseIor[i] < ior ? 2 * PI : PI);
      xyz[i] += height * sqrt(2 * PI * variance) * cos(place * phase + shift) * exp(-variance * phase ** 2);
    }
    return triple((i) => dot(XYZ_TO_RGB[i], xyz) / 1.0685e-7);
  });
  return triple((i) => {
    const r23 = schlick(f0Between(baseIor[i], ior), inside);
    const rs = ((1 - r12) ** 2 * r23) / (1 - r12 * r23);
    const waves = harmonics.map((rgb, m) => 2 * rgb[i] * (rs - 1 + r12) * sqrt(r12 * r23) ** (m + 1));
    return max(r12 + rs + waves[0] + waves[1], 0);
  });
}

/** What each lobe gathers of some light, and the cosine for the Fresnel term. */
interface Gathered {
  readonly cosine: number;
  readonly front: Triple;
  readonly back: Triple;
  readonly through: Triple;
  readonly specular: Triple;
  readonly sheen: Triple;
  readonly coat: Triple;
}

function combine(layers: Layers, v: Triple, light: Gathered): Triple {
  const { color, metallic = 0, ior = 1.5, specular = 1, specularColor = WHITE, iridescence = 0 } = layers;
  const { transmission = 0, thickness = 0, attenuationColor = WHITE, attenuationDistance = Infinity } = layers;
  const { diffuseTransmission = 0, diffuseTransmissionColor = WHITE, sheenColor = [0, 0, 0] } = layers;
  const f0 = triple((i) => min(f0Between(ior, 1) * specularColor[i], 1));
  const films = [triple((i) => specular * f0[i]), color].map((base) => iridescence && filmFresnel(layers, base, v[2]));
  const filmed = (plain: number, film: Triple | 0, i: number): number => mix(plain, film ? film[i] : 0, iridescence);
  const fresnel = triple((i) => filmed(specular * schlick(f0[i], light.cosine), films[0], i));
  const underSheen = max(...sheenColor) ? 1 - max(...sheenColor) * sheenAlbedo(layers, v) : 1;
  return triple((i) => {
    const left = attenuationColor[i] ** (thickness / attenuationDistance);
    const fromBehind = left * diffuseTransmissionColor[i] * light.back[i];
    const diffuse = mix(color[i] * light.front[i], fromBehind, diffuseTransmission);
    const body = mix(diffuse, left * color[i] * light.through[i], transmission);
    const dielectric = (1 - max(...fresnel)) * body + fresnel[i] * light.specular[i];
    const metal = filmed(schlick(color[i], light.cosine), films[1], i) * light.specular[i];
    const base = mix(dielectric, metal, metallic) * underSheen + sheenColor[i] * light.sheen[i];
    return mix(base, light.coat[i], coatShare(layers, v));
  });
}

function coatShare({ clearcoat = 0, coatNormal = UP }: Layers, v: Triple): number {
  return clearcoat * schlick(0.04, dot(unit(coatNormal), v));
}

const grey = (value: number): Triple => [value, value, value];
const DARK = { front: grey(0), back: grey(0), specular: grey(0), sheen: grey(0), coat: grey(0) };

/** What the surface sends to the eye under a light of intensity 1, which may be on either side of it. */
export function underLight(layers: Layers, l: Triple, v: Triple): Triple {
  const { roughness = 1, ior = 1.5, clearcoatRoughness = 0, coatNormal = UP, sheenRoughness = 0.5 } = layers;
  const flipped: Triple = [l[0], l[1], -l[2]];
  return combine(layers, v, {
    cosine: dot(v, halfway(l[2] < 0 ? flipped : l, v)),
    front: grey(max(l[2], 0) / PI),
    back: grey(max(-l[2], 0) / PI),
    through: grey(layers.transmission ? ggx(roughness ** 2 * min(2 * ior - 2, 1), UP, flipped, v) : 0),
    specular: grey(layers.anisotropy ? anisotropicGgx(layers, l, v) : ggx(roughness ** 2, UP, l, v)),
    sheen: grey(sheenLobe(sheenRoughness, l, v)),
    coat: grey(layers.clearcoat ? ggx(clearcoatRoughness ** 2, unit(coatNormal), l, v) : 0),
  });
}

/** What it shows with no light: its emission, and what is behind it. */
export function inTheDark(layers: Layers, v: Triple, behind: Triple): Triple {
  const seen = combine(layers, v, { ...DARK, cosine: v[2], through: behind });
  return triple((i) => seen[i] + (layers.emissive?.[i] ?? 0) * (1 - coatShare(layers, v)));
}

/** What a smooth surface reflects of an environment, given as its light and its diffuse light by direction. */
export function underEnvironment(layers: Layers, v: Triple, ...[sharp, diffuse]: ((way: Triple) => Triple)[]): Triple {
  return combine(layers, v, {
    cosine: v[2],
    front: diffuse(UP),
    back: diffuse([0, 0, -1]),
    through: grey(0),
    specular: sharp(mirror(v, UP)),
    sheen: triple((i) => sheenAlbedo(layers, v) * diffuse(UP)[i]),
    coat: sharp(mirror(v, unit(layers.coatNormal ?? UP))),
  });
}
