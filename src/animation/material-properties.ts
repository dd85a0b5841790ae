import { TYPE, type Material } from '../materials/material';
import { ANY, clamp, colorProperty, isEqual, NOT_NEGATIVE, numberProperty, REACH, UNIT } from './property';
import type { Property, Range } from './property';

const RANGES = {
  opacity: UNIT,
  alphaCutoff: NOT_NEGATIVE,
  lineWidth: NOT_NEGATIVE,
  pointSize: NOT_NEGATIVE,
  metallic: UNIT,
  roughness: UNIT,
  emissiveIntensity: NOT_NEGATIVE,
  normalScale: ANY,
  occlusionStrength: UNIT,
  ior: NOT_NEGATIVE,
  specular: UNIT,
  sheenRoughness: UNIT,
  transmission: UNIT,
  thickness: NOT_NEGATIVE,
  attenuationDistance: REACH,
  dispersion: NOT_NEGATIVE,
  diffuseTransmission: UNIT,
  clearcoat: UNIT,
  clearcoatRoughness: UNIT,
  clearcoatNormalScale: ANY,
  iridescence: UNIT,
  iridescenceIor: [1, Infinity],
  iridescenceThicknessMinimum: NOT_NEGATIVE,
  iridescenceThicknessMaximum: NOT_NEGATIVE,
  anisotropy: UNIT,
  anisotropyRotation: ANY,
} satisfies Record<string, Range>;

const COLORS = ['emissive', 'specularColor', 'sheenColor', 'attenuationColor', 'diffuseTransmissionColor'] as const;
const UV_DEFAULTS = { offset: [0, 0], rotation: 0, scale: [1, 1] };
const UV_PATH = /^uvTransforms\.(\w+)\.(offset|rotation|scale)$/;

type UvPart = keyof typeof UV_DEFAULTS;

/** A number or a colour of a built-in material, or a part of one texture's UV transform. */
export type MaterialPath = keyof typeof RANGES | 'color' | (typeof COLORS)[number] | `uvTransforms.${string}.${UvPart}`;

export const MATERIAL_FACTORS: readonly string[] = ['color', ...COLORS, ...Object.keys(RANGES)];

export function materialProperty(path: string): Property<Material> | undefined {
  const [, texture, part] = UV_PATH.exec(path) ?? [];
  if (texture) return uvProperty(texture, part as UvPart);
  if (!MATERIAL_FACTORS.includes(path)) return undefined;
  if (path in RANGES) return numberProperty(path, RANGES[path as keyof typeof RANGES] as Range);
  return colorProperty(path, path === 'color' ? [3, 4] : [3]);
}

function uvProperty(texture: string, part: UvPart): Property<Material> {
  const current = (material: Material): ArrayLike<number> | number =>
    material.uvTransforms[texture]?.[part] ?? UV_DEFAULTS[part];
  return {
    sizes: [part === 'rotation' ? 1 : 2],
    read: (material) => (material[TYPE].textures.includes(texture) ? current(material) : undefined),
    write(material, value): void {
      for (let i = 0; i < value.length; i++) value[i] = clamp(value[i], ANY);
      if (isEqual(current(material), value)) return;
      const all = material.uvTransforms;
      const transform = { ...all[texture], [part]: part === 'rotation' ? value[0] : value };
      material.uvTransforms = { ...all, [texture]: transform };
    },
  };
}
