import type { Extension, GLTF } from '@gltf-transform/core';
import {
  EXTMeshGPUInstancing,
  EXTTextureAVIF,
  EXTTextureWebP,
  KHRLightsPunctual,
  KHRMaterialsAnisotropy,
  KHRMaterialsClearcoat,
  KHRMaterialsDiffuseTransmission,
  KHRMaterialsDispersion,
  KHRMaterialsEmissiveStrength,
  KHRMaterialsIOR,
  KHRMaterialsIridescence,
  KHRMaterialsPBRSpecularGlossiness,
  KHRMaterialsSheen,
  KHRMaterialsSpecular,
  KHRMaterialsTransmission,
  KHRMaterialsUnlit,
  KHRMaterialsVolume,
  KHRMeshQuantization,
  KHRNodeVisibility,
  KHRTextureBasisu,
  KHRTextureTransform,
} from '@gltf-transform/extensions';
import type { LoadJob } from './load-job';

/** Those that glTF Transform reads. */
export const EXTENSIONS: (typeof Extension)[] = [
  EXTMeshGPUInstancing,
  EXTTextureAVIF,
  EXTTextureWebP,
  KHRLightsPunctual,
  KHRMaterialsAnisotropy,
  KHRMaterialsClearcoat,
  KHRMaterialsDiffuseTransmission,
  KHRMaterialsDispersion,
  KHRMaterialsEmissiveStrength,
  KHRMaterialsIOR,
  KHRMaterialsIridescence,
  KHRMaterialsPBRSpecularGlossiness,
  KHRMaterialsSheen,
  KHRMaterialsSpecular,
  KHRMaterialsTransmission,
  KHRMaterialsUnlit,
  KHRMaterialsVolume,
  KHRMeshQuantization,
  KHRNodeVisibility,
  KHRTextureBasisu,
  KHRTextureTransform,
];

export const MESHOPT = 'EXT_meshopt_compression';
/** The ratified name of the same extension. One decoder reads both. */
export const KHRONOS_MESHOPT = 'KHR_meshopt_compression';
export const DRACO = 'KHR_draco_mesh_compression';
export const INSTANCING = 'EXT_mesh_gpu_instancing';
export const LIGHTS = 'KHR_lights_punctual';
export const VARIANTS = 'KHR_materials_variants';
export const POINTER = 'KHR_animation_pointer';
/** Those that are undone before glTF Transform sees the file, or are read from its JSON. */
const OWN_EXTENSIONS = [MESHOPT, KHRONOS_MESHOPT, DRACO, VARIANTS, POINTER];

/** A buffer view as meshopt packs it. */
export interface PackedView extends GLTF.IBufferView {
  count: number;
  byteStride: number;
  mode: string;
  filter?: string;
}

export function extensionOf<T>(owner: GLTF.IProperty, name: string): T | undefined {
  return owner.extensions?.[name] as T | undefined;
}

/** Refuses a file that requires an unknown extension, and lists the unknown ones that it can do without. */
export function checkExtensions(json: GLTF.IGLTF, job: LoadJob): string[] {
  const isUnknown = (name: string): boolean =>
    !OWN_EXTENSIONS.includes(name) && !EXTENSIONS.some((known) => known.EXTENSION_NAME === name);
  const missing = json.extensionsRequired?.filter(isUnknown) ?? [];
  if (missing.length) {
    const cause = `it requires ${missing.join(' and ')}, which Diptych doesn't have`;
    throw job.fault('unsupported-extension', `${cause}. Export the file without it`);
  }
  return json.extensionsUsed?.filter(isUnknown) ?? [];
}
