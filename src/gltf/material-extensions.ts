/** What each of glTF's material extensions gives to a `PhysicalMaterial`. */
import type { ExtensionProperty, Material as GltfMaterial, Texture, TextureInfo } from '@gltf-transform/core';
import type * as Khronos from '@gltf-transform/extensions';
import type { PhysicalMaterialOptions } from '../physical';

/** The name of a material's property, with the file's texture for it, if it has one. */
export type MapSource = [keyof PhysicalMaterialOptions, Texture | null, TextureInfo | null];

interface Finish {
  readonly factors: PhysicalMaterialOptions;
  readonly maps?: readonly MapSource[];
}

export const unit = (value: number): number => Math.min(Math.max(value, 0), 1);
const positive = (value: number): number => Math.max(value, 0);

/** By the end of each extension's name. */
const READERS: Record<string, (extension: never) => Finish> = {
  ior: (from: Khronos.IOR) => ({ factors: { ior: positive(from.getIOR()) } }),
  specular: (from: Khronos.Specular) => ({
    factors: { specular: unit(from.getSpecularFactor()), specularColor: from.getSpecularColorFactor() },
    maps: [
      ['specularTexture', from.getSpecularTexture(), from.getSpecularTextureInfo()],
      ['specularColorTexture', from.getSpecularColorTexture(), from.getSpecularColorTextureInfo()],
    ],
  }),
  sheen: (from: Khronos.Sheen) => ({
    factors: { sheenColor: from.getSheenColorFactor(), sheenRoughness: unit(from.getSheenRoughnessFactor()) },
    maps: [
      ['sheenColorTexture', from.getSheenColorTexture(), from.getSheenColorTextureInfo()],
      ['sheenRoughnessTexture', from.getSheenRoughnessTexture(), from.getSheenRoughnessTextureInfo()],
    ],
  }),
  transmission: (from: Khronos.Transmission) => ({
    factors: { transmission: unit(from.getTransmissionFactor()) },
    maps: [['transmissionTexture', from.getTransmissionTexture(), from.getTransmissionTextureInfo()]],
  }),
  volume: (from: Khronos.Volume) => ({
    factors: {
      thickness: positive(from.getThicknessFactor()),
      attenuationColor: from.getAttenuationColor(),
      // Some exporters write 0, or the largest double, for no attenuation.
      attenuationDistance: Math.fround(positive(from.getAttenuationDistance())) || Infinity,
    },
    maps: [['thicknessTexture', from.getThicknessTexture(), from.getThicknessTextureInfo()]],
  }),
  dispersion: (from: Khronos.Dispersion) => ({ factors: { dispersion: positive(from.getDispersion()) } }),
  diffuse_transmission: (from: Khronos.DiffuseTransmission) => ({
    factors: {
      diffuseTransmission: unit(from.getDiffuseTransmissionFactor()),
      diffuseTransmissionColor: from.getDiffuseTransmissionColorFactor(),
    },
    maps: [
      ['diffuseTransmissionTexture', from.getDiffuseTransmissionTexture(), from.getDiffuseTransmissionTextureInfo()],
      [
        'diffuseTransmissionColorTexture',
        from.getDiffuseTransmissionColorTexture(),
        from.getDiffuseTransmissionColorTextureInfo(),
      ],
    ],
  }),
  clearcoat: (from: Khronos.Clearcoat) => ({
    factors: {
      clearcoat: unit(from.getClearcoatFactor()),
      clearcoatRoughness: unit(from.getClearcoatRoughnessFactor()),
      clearcoatNormalScale: from.getClearcoatNormalScale(),
    },
    maps: [
      ['clearcoatTexture', from.getClearcoatTexture(), from.getClearcoatTextureInfo()],
      ['clearcoatRoughnessTexture', from.getClearcoatRoughnessTexture(), from.getClearcoatRoughnessTextureInfo()],
      ['clearcoatNormalTexture', from.getClearcoatNormalTexture(), from.getClearcoatNormalTextureInfo()],
    ],
  }),
  iridescence: (from: Khronos.Iridescence) => ({
    factors: {
      iridescence: unit(from.getIridescenceFactor()),
      iridescenceIor: Math.max(from.getIridescenceIOR(), 1),
      iridescenceThicknessMinimum: positive(from.getIridescenceThicknessMinimum()),
      iridescenceThicknessMaximum: positive(from.getIridescenceThicknessMaximum()),
    },
    maps: [
      ['iridescenceTexture', from.getIridescenceTexture(), from.getIridescenceTextureInfo()],
      ['iridescenceThicknessTexture', from.getIridescenceThicknessTexture(), from.getIridescenceThicknessTextureInfo()],
    ],
  }),
  anisotropy: (from: Khronos.Anisotropy) => ({
    factors: { anisotropy: unit(from.getAnisotropyStrength()), anisotropyRotation: from.getAnisotropyRotation() },
    maps: [['anisotropyTexture', from.getAnisotropyTexture(), from.getAnisotropyTextureInfo()]],
  }),
  // With an infinite index of refraction, the specular colour alone is the reflectance, as this older model has it.
  pbrSpecularGlossiness: (from: Khronos.PBRSpecularGlossiness) => ({
    factors: {
      metallic: 0,
      ior: 0,
      specularColor: from.getSpecularFactor(),
      roughness: 1 - unit(from.getGlossinessFactor()),
    },
    maps: [
      ['specularColorTexture', from.getSpecularGlossinessTexture(), from.getSpecularGlossinessTextureInfo()],
      ['glossinessTexture', from.getSpecularGlossinessTexture(), from.getSpecularGlossinessTextureInfo()],
    ],
  }),
};

/** One for each of those extensions that the material has. */
export function finishesOf(source: GltfMaterial): Finish[] {
  return Object.entries(READERS).flatMap(([name, read]) => {
    const extension = source.getExtension<ExtensionProperty>(`KHR_materials_${name}`);
    return extension ? read(extension as never) : [];
  });
}

/** Where a material has this, it takes the place of the metallic-roughness values, which are only a fallback. */
export function specularGlossinessOf(source: GltfMaterial): Khronos.PBRSpecularGlossiness | null {
  return source.getExtension('KHR_materials_pbrSpecularGlossiness');
}
