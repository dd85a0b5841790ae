import type { Step } from '../shading/program';
import { definePackedStruct, type FieldType, type Struct } from '../shading/struct';

/** One texture that a type of material may have. It is bound only while it is set. */
interface TextureRole {
  /** The texture's name in shaders, and of its UV transform in `maps`. */
  readonly slot: string;
  /** Whether its bytes are data, and so never decoded from sRGB. */
  readonly data?: boolean;
  /** Whether it is premultiplied before filtering, where the material blends. */
  readonly premultiply?: boolean;
  /** Applies it, where `Texturing` has no step for its slot. */
  readonly step?: Step;
}

export interface MaterialTypeOptions {
  readonly name: string;
  /** Fields beyond those that every material has. Shaders read the field `ior` as `material_ior()`. */
  readonly uniforms?: Readonly<Record<string, FieldType>>;
  /** By property name. */
  readonly textures?: Readonly<Record<string, TextureRole>>;
  /** Steps that may move the vertex, in the mesh's own space. */
  readonly displace?: readonly Step[];
  /** Steps that fill in the surface, after the base colour and its map, and before the other maps. */
  readonly surface?: readonly Step[];
  /** Whether those steps read `v_uvs` even where no texture is set. */
  readonly readsUv?: boolean;
  /** Whether they may discard, so that even an opaque material must run them to cast its shadow. */
  readonly discards?: boolean;
  /** Whether the scene's lights fall on the surface. Otherwise its colour shows as it is. */
  readonly lit?: boolean;
  /** Takes the place of `STANDARD_BRDF`, for a type that reflects light in its own way. */
  readonly brdf?: Step;
}

/** What all materials of one class share: their uniforms, their textures and their shader steps. */
export interface MaterialType extends MaterialTypeOptions {
  /** Part of the key of each of its pipelines. */
  readonly id: number | string;
  readonly struct: Struct;
  readonly textures: Readonly<Record<string, TextureRole>>;
}

let lastId = 0;

export function defineMaterialType(options: MaterialTypeOptions): MaterialType {
  return {
    ...options,
    id: ++lastId,
    struct: definePackedStruct('Material', {
      color: 'vec4',
      opacity: 'float',
      alphaCutoff: 'float',
      lineWidth: 'float',
      pointSize: 'float',
      ...options.uniforms,
    }),
    textures: { texture: { slot: 'colorMap', premultiply: true }, ...options.textures },
  };
}
