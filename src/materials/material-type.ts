/** What all materials of one class share. */
export interface MaterialType {
  /** Rises in order of definition. Types draw in this order. */
  readonly id: number;
  readonly name: string;
  /** The names of the properties that hold textures. */
  readonly textures: readonly string[];
  /** A `MaterialShader`, for a type that a feature defines. The shaders of the core's own types are looked up. */
  readonly shader?: object;
  /** Whether its shader shows what is behind it, whatever layers a material has. */
  readonly transmits?: boolean;
}

let lastId = 0;

export function defineMaterialType(name: string, textures: readonly string[], shader?: object): MaterialType {
  return { id: ++lastId, name, textures, shader };
}

export const STANDARD_TEXTURES = [
  'texture',
  'metallicRoughnessTexture',
  'normalTexture',
  'occlusionTexture',
  'emissiveTexture',
] as const;

export const STANDARD_TYPE = defineMaterialType('StandardMaterial', STANDARD_TEXTURES);
export const UNLIT_TYPE = defineMaterialType('UnlitMaterial', ['texture']);
