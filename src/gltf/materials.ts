import type { Material as GltfMaterial, TextureInfo } from '@gltf-transform/core';
import type { EmissiveStrength, IOR, Sheen, Specular, Transform } from '@gltf-transform/extensions';
import { SOLID_MODE, type Material, type MaterialOptions } from '../materials/material';
import { PhysicalMaterial, type PhysicalMaterialOptions } from '../physical';
import { StandardMaterial, type StandardMaterialOptions } from '../materials/standard-material';
import { UnlitMaterial } from '../materials/unlit-material';
import type { UvTransform } from '../materials/uv-transform';
import type { Texture } from '../textures/texture';
import type { LoadJob } from './load-job';
import type { TextureLibrary, TextureUse } from './textures';

/** A material, and which two of the file's UV sets its meshes must carry. */
interface ReadMaterial {
  readonly material: Material;
  readonly uvSets: readonly number[];
}

const unit = (value: number): number => Math.min(Math.max(value, 0), 1);
const transformOf = (info: TextureInfo): Transform | null => info.getExtension<Transform>('KHR_texture_transform');
const uvSetOf = (info: TextureInfo): number => transformOf(info)?.getTexCoord() ?? info.getTexCoord();
const isUnlit = (source: GltfMaterial): boolean => !!source.getExtension('KHR_materials_unlit');
const sheenOf = (source: GltfMaterial): Sheen | null => source.getExtension('KHR_materials_sheen');
const specularOf = (source: GltfMaterial): Specular | null => source.getExtension('KHR_materials_specular');
const iorOf = (source: GltfMaterial): IOR | null => source.getExtension('KHR_materials_ior');

/** The textures that a material shows. */
export function textureUses(source: GltfMaterial): TextureUse[] {
  const sheen = sheenOf(source);
  const specular = specularOf(source);
  const uses = [
    ['texture', source.getBaseColorTexture(), source.getBaseColorTextureInfo()],
    ['normalTexture', source.getNormalTexture(), source.getNormalTextureInfo()],
    ['metallicRoughnessTexture', source.getMetallicRoughnessTexture(), source.getMetallicRoughnessTextureInfo()],
    ['emissiveTexture', source.getEmissiveTexture(), source.getEmissiveTextureInfo()],
    ['occlusionTexture', source.getOcclusionTexture(), source.getOcclusionTextureInfo()],
    ['sheenColorTexture', sheen?.getSheenColorTexture(), sheen?.getSheenColorTextureInfo()],
    ['sheenRoughnessTexture', sheen?.getSheenRoughnessTexture(), sheen?.getSheenRoughnessTextureInfo()],
    ['specularTexture', specular?.getSpecularTexture(), specular?.getSpecularTextureInfo()],
    ['specularColorTexture', specular?.getSpecularColorTexture(), specular?.getSpecularColorTextureInfo()],
  ];
  return uses.slice(0, isUnlit(source) ? 1 : undefined).filter((use): use is TextureUse => !!use[1]);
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

    const [red, green, blue, alpha = 1] = source.getBaseColorFactor();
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
  if (!sheenOf(source) && !specularOf(source) && !iorOf(source)) return new StandardMaterial(standard);
  return new PhysicalMaterial({ ...standard, ...finishOf(source) });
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

function finishOf(source: GltfMaterial): PhysicalMaterialOptions {
  const sheen = sheenOf(source);
  const specular = specularOf(source);
  return {
    sheenColor: sheen?.getSheenColorFactor() ?? [0, 0, 0],
    sheenRoughness: unit(sheen?.getSheenRoughnessFactor() ?? 0),
    specular: unit(specular?.getSpecularFactor() ?? 1),
    specularColor: specular?.getSpecularColorFactor() ?? [1, 1, 1],
    ior: Math.max(iorOf(source)?.getIOR() ?? 1.5, 0),
  };
}
