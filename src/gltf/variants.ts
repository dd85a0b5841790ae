/** Reads `KHR_materials_variants` from the JSON. */
import type { GLTF } from '@gltf-transform/core';
import { extensionOf, VARIANTS } from './extensions';
import { uniqueNames } from './unique-names';

interface Mapping {
  readonly material?: number;
  readonly variants?: readonly number[];
}

export function variantNames(json: GLTF.IGLTF): string[] {
  const variants = extensionOf<{ variants?: { name?: unknown }[] }>(json, VARIANTS)?.variants ?? [];
  return uniqueNames(variants.map(({ name }) => String(name ?? '')));
}

/** The index of a primitive's material, by the index of each variant that gives it one. */
export function variantMaterials(primitive: GLTF.IMeshPrimitive): Map<number, number> {
  const materials = new Map<number, number>();
  const mappings = extensionOf<{ mappings?: Mapping[] }>(primitive, VARIANTS)?.mappings ?? [];
  for (const { material, variants = [] } of mappings) {
    if (material !== undefined) for (const variant of variants) materials.set(variant, material);
  }
  return materials;
}
