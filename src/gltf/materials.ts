import type { Material as GltfMaterial, TextureInfo } from '@gltf-transform/core';
import type { EmissiveStrength, Transform } from '@gltf-transform/extensions';
import { SOLID_MODE, type Material, type MaterialOptions } from '../materials/material';
import { PhysicalMaterial } from '../physical';
import { StandardMaterial, type StandardMaterialOptions } from '../materials/standard-material';
import { UnlitMaterial } from '../materials/unlit-material';
import type { UvTransform } from '../materials/uv-transform';
import type { Texture } from '../textures/texture';
import type { LoadJob } from './load-job';
import { finishesOf, specularGlossinessOf, unit, type MapSource } from './material-extensions';
import type { TextureLibrary, TextureUse } from './textures';

/** A material, and which two of the file's UV sets its meshes must carry. */
interface ReadMaterial {
  readonly material: Material;
  readonly uvSets: readonly number[];
}

const transformOf = (info: TextureInfo): Transform | null => info.getExtension<Transform>('KHR_texture_transform');
const uvSetOf = (info: TextureInfo): number => transformOf(info)?.getTexCoord() ?? info.getTexCoord();
const isUnlit = (source: GltfMaterial): boolean => !!source.getExtension('KHR_materials_unlit');

/** The textures that a material shows. */
export function textureUses(source: GltfMaterial): TextureUse[] {
  const specGloss = specularGlossinessOf(source);
  const base: MapSource[] = specGloss
    ? [['texture', specGloss.getDiffuseTexture(), specGloss.getDiffuseTextureInfo()]]
    : [
        ['texture', source.getBaseColorTexture(), source.getBaseColorTextureInfo()],
        ['metallicRoughnessTexture', source.getMetallicRoughnessTexture(), source.getMetallicRoughnessTextureInfo()],
      ];
  const uses: MapSource[] = [
    ...base,
    ['normalTexture', source.getNormalTexture(), source.getNormalTextureInfo()],
    ['emissiveTexture', source.getEmissiveTexture(), source.getEmissiveTextureInfo()],
    ['occlusionTexture', source.getOcclusionTexture(), source.getOcclusionTextureInfo()],
    ...finishesOf(source).flatMap(({ maps }) => maps ?? []),
  ];
  return uses.slice(0, isUnlit(source) ? 1 : undefined).filter(([, image]) => image) as TextureUse[];
}

/** Makes each of a file's materials once. */
export class MaterialLibrary {
  readonly #made = new Map<GltfMaterial, ReadMaterial>();
  readonly #fallback: GltfMaterial;
  readonly #textures: TextureLibrary;
  readonly #job: LoadJob;

  /** `fallback` is glTF's default material. */
  constructor(fallback: GltfMaterial, textures: TextureLibrary, job: LoadJob) {
    this.#fallback = fallback;
    this.#textures = textures;
    this.#job = job;
  }

  get(given: GltfMaterial | null): ReadMaterial {
    const source = given ?? this.#fallback;
    if (!this.#made.has(source)) this.#made.set(source, this.#read(source));
    return this.#made.get(source)!;
  }

  #read(source: GltfMaterial): ReadMaterial {
    const uses = textureUses(source);
    const wanted = [...new Set(uses.map(([, , info]) => uvSetOf(info)))];
    const uvSets = wanted.some((set) => set > 1) ? wanted.slice(0, 2) : [0, 1];
    const textures: Record<string, Texture> = {};
    const uvTransforms: Record<string, UvTransform> = {};
    for (const [property, image, info] of uses) {
      const set = uvSets.indexOf(uvSetOf(info));
      if (set < 0) {
        this.#job.warnings.add(`The material "${source.getName()}" drops its ${property}, which needs a third UV set.`);
        continue;
      }
      textures[property] = this.#textures.get(image, info);
      const transform = transformOf(info);
      if (!transform && !set) continue;
      uvTransforms[property] = {
        set: set as 0 | 1,
        offset: transform?.getOffset(),
        rotation: transform?.getRotation(),
        scale: transform?.getScale(),
      };
    }

    const color = specularGlossinessOf(source)?.getDiffuseFactor() ?? source.getBaseColorFactor();
    const [red, green, blue, alpha = 1] = color;
    const blends = source.getAlphaMode() === 'BLEND';
    const masks = source.getAlphaMode() === 'MASK';
    const common: MaterialOptions = {
      name: String(source.getName()),
      color: [red, green, blue, blends || masks ? unit(alpha) : 1],
      alphaMode: blends ? 'blend' : undefined,
      alphaCutoff: Math.max(source.getAlphaCutoff(), 0),
      doubleSided: !!source.getDoubleSided(),
      uvTransforms,
      ...textures,
    };
    const material = simplestMaterial(source, common);
    if (!blends) material[SOLID_MODE] = masks ? 'mask' : 'opaque';
    return { material: this.#job.own(material, source.getExtras()), uvSets };
  }
}

function simplestMaterial(source: GltfMaterial, common: MaterialOptions): Material {
  if (isUnlit(source)) return new UnlitMaterial(common);
  const standard = { ...common, ...surfaceOf(source) };
  const finishes = finishesOf(source);
  if (!finishes.length) return new StandardMaterial(standard);
  return new PhysicalMaterial(Object.assign(standard, ...finishes.map(({ factors }) => factors)));
}

function surfaceOf(source: GltfMaterial): StandardMaterialOptions {
  const strength = source.getExtension<EmissiveStrength>('KHR_materials_emissive_strength');
  return {
    metallic: unit(source.getMetallicFactor()),
    roughness: unit(source.getRoughnessFactor()),
    emissive: source.getEmissiveFactor(),
    emissiveIntensity: Math.max(strength?.getEmissiveStrength() ?? 1, 0),
    normalScale: source.getNormalScale(),
    occlusionStrength: unit(source.getOcclusionStrength()),
  };
}
