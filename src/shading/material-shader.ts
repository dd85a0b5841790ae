import standardGlsl from '../../shaders-glsl/materials/standard.glsl';
import standardMapsGlsl from '../../shaders-glsl/materials/standard-maps.glsl';
import tangentsGlsl from '../../shaders-glsl/materials/tangents.glsl';
import standardWgsl from '../../shaders-wgsl/materials/standard.wgsl';
import standardMapsWgsl from '../../shaders-wgsl/materials/standard-maps.wgsl';
import tangentsWgsl from '../../shaders-wgsl/materials/tangents.wgsl';
import type { Asset } from '../assets/asset';
import type { TextureSlot } from '../backend/resources';
import type { MeshExtras } from '../gpu/mesh-packing';
import { TYPE, type Material } from '../materials/material';
import type { MaterialState } from '../materials/material-state';
import { defineMaterialType, STANDARD_TYPE, type MaterialType } from '../materials/material-type';
import { SAMPLE_MAPS } from './map-step';
import { uniformSlot, type Program, type Slot, type Step, type StructSlot } from './program';
import { definePackedStruct, type FieldType } from './struct';
import type { VertexFields } from './vertex-fields';

/** The largest uniform block that every device takes, in 4-byte words. */
const PAGE_LENGTH = 4096;
/** A page is allocated whole, so this bounds the memory that a type with few materials takes. */
export const MAX_PAGE_ROWS = 64;

/** One texture that a type of material may have. It is bound only while it is set. */
export interface MaterialMap {
  /** The texture's name in shaders, and that of its UV transform in `maps`. */
  readonly slot: string;
  /** What is read of it: a colour, channels of data that are never decoded from sRGB, or alpha alone. */
  readonly kind: 'color' | 'data' | 'alpha';
  /** Applies it, after the type's `surface` steps. Left out where those sample it themselves. */
  readonly apply?: { readonly code: Step; readonly call: string; readonly sample?: string };
  /** Its slot, where that may be other than a filtered 2D one. */
  readonly binding?: TextureSlot;
}

/** Something that a view makes for the materials that read it, such as a copy of what lies behind them. */
export interface MaterialInput {
  readonly slots: readonly Slot[];
  /** The class of the frame's `ViewInput` that fills them. */
  readonly Kind: object;
  /** For surface steps: declares how it is read, and the same functions for a pass without it, such as a shadow's. */
  readonly declarations?: Step;
  readonly absent?: Step;
}

/** What a user's shader reads beyond the attributes and varyings of every mesh. */
export interface UserInputs {
  /** The names that the user gave to its attributes. */
  readonly attributes: readonly string[];
  /** What a mesh must supply, if the buffers of its `instances` leave any of them out. */
  extrasFor(uvBounds: boolean, instances: readonly VertexFields[]): MeshExtras | undefined;
  /** Adds its varyings to a program. It throws if the program lacks an attribute, or has no room. */
  link<Given extends Program>(program: Given, mesh: VertexFields): Given;
}

/** The parts of a type's shader that may depend on which of its layers a material has. */
export interface MaterialVariant {
  /** Textures beyond the colour map, by the name of the material's property. */
  readonly maps?: Readonly<Record<string, MaterialMap>>;
  /** Steps that fill in the surface, after the base colour and its map, and before the other maps. */
  readonly surface?: readonly Step[];
  /** Whether those read `v_uvs` even where no texture is set; and `v_scale`, the scale of the mesh's axes. */
  readonly readsUvs?: boolean;
  readonly readsScale?: boolean;
  /** These take the place of `STANDARD_BRDF`, and of the step that adds an environment's light to that. */
  readonly brdf?: readonly Step[];
  readonly environment?: readonly Step[];
  /** Takes the place of `REFLECT_LIGHT`. */
  readonly shadeLight?: Step;
  /** Declares what those steps read of an environment, in a pass that has none. */
  readonly noEnvironment?: Step;
  /** Steps that alter `color` after the view's own have. */
  readonly finishing?: readonly Step[];
  /** Steps that may discard the surface from a shadow map. */
  readonly casting?: readonly Step[];
  readonly inputs?: readonly MaterialInput[];
}

export interface MaterialShaderOptions extends MaterialVariant {
  readonly label: string;
  /** Fields beyond those that every material has. Shaders read the field `ior` as `material_ior()`. */
  readonly uniforms?: Readonly<Record<string, FieldType>>;
  /** The maps to go without where a material has more than there are slots, from the first on. */
  readonly leastVisibleMaps?: readonly string[];
  /** Steps that may move the vertex, in the mesh's own space. */
  readonly displace?: readonly Step[];
  /** Steps that may alter `clip`. A type that has them has `displace` too. */
  readonly project?: readonly Step[];
  /** Steps that may alter the surface once every map has. */
  readonly afterMaps?: readonly Step[];
  readonly userInputs?: UserInputs;
  /** Whether its surface steps read `v_uvs`, and `v_world`, the position in the world. */
  readonly readsAllVaryings?: boolean;
  /** Whether they may discard, so that even an opaque material must run them to cast its shadow. */
  readonly discards?: boolean;
  /** Whether it is left out of shadow maps, whatever its node says. */
  readonly castsNoShadow?: boolean;
  /** Whether the scene's lights fall on the surface. Otherwise its colour shows as it is. */
  readonly lit?: boolean;
  /** For a type that has layers, gives the variant for the `layers` of a material's state. It is `memoize`d. */
  readonly variantOf?: (layers: number) => MaterialVariant;
  /** The type's pipelines are freed with this asset's copies. */
  readonly owner?: Asset;
}

/** How one type of material is drawn. */
export interface MaterialShader extends MaterialShaderOptions {
  /** The table in which materials of the type keep their values. */
  readonly page: StructSlot;
}

/** Declares `tangentsOf` and `mappedNormal`. */
export const TANGENTS: Step = { wgsl: tangentsWgsl, glsl: tangentsGlsl, uses: [SAMPLE_MAPS] };

const STANDARD_MAPS: Step = { wgsl: standardMapsWgsl, glsl: standardMapsGlsl, uses: [TANGENTS] };

/** A map whose texel goes to the function `call` of `code`. */
export function appliedMap(slot: string, kind: MaterialMap['kind'], code: Step, call: string): MaterialMap {
  return { slot, kind, apply: { code, call } };
}

export const STANDARD_SHADER = defineShader({
  label: 'StandardMaterial',
  uniforms: {
    emissive: 'vec3',
    metallic: 'float',
    roughness: 'float',
    emissiveIntensity: 'float',
    normalScale: 'float',
    occlusionStrength: 'float',
  },
  maps: {
    metallicRoughnessTexture: appliedMap('metalMap', 'data', STANDARD_MAPS, 'applyMetalMap'),
    normalTexture: appliedMap('normalMap', 'data', STANDARD_MAPS, 'applyNormalMap'),
    occlusionTexture: appliedMap('occlusionMap', 'data', STANDARD_MAPS, 'applyOcclusionMap'),
    emissiveTexture: appliedMap('emissiveMap', 'color', STANDARD_MAPS, 'applyEmissiveMap'),
  },
  surface: [{ call: 'applyStandardFactors', wgsl: standardWgsl, glsl: standardGlsl }],
  lit: true,
});

const UNLIT_SHADER = defineShader({ label: 'UnlitMaterial' });

/** A type of material that brings its own shader, for a feature's subclass of `Material`. */
export function defineShadedType(options: MaterialShaderOptions): MaterialType {
  return defineMaterialType(options.label, ['texture', ...Object.keys(options.maps ?? {})], defineShader(options));
}

export function shaderOf(type: MaterialType): MaterialShader {
  if (type.shader) return type.shader as MaterialShader;
  return type === STANDARD_TYPE ? STANDARD_SHADER : UNLIT_SHADER;
}

/** Whether the material's shader reads positions in the mesh's own space, which must then not be measured otherwise. */
export function displaces(material: Material | undefined): boolean {
  return !!material && !!shaderOf(material[TYPE]).displace;
}

export function variantOf({ type, layers }: MaterialState): MaterialVariant {
  const shader = shaderOf(type);
  return shader.variantOf?.(layers) ?? shader;
}

function defineShader(options: MaterialShaderOptions): MaterialShader {
  const struct = definePackedStruct('Material', {
    color: 'vec4',
    opacity: 'float',
    alphaCutoff: 'float',
    lineWidth: 'float',
    pointSize: 'float',
    dashes: 'vec4',
    ...options.uniforms,
  });
  const rows = Math.min(MAX_PAGE_ROWS, Math.floor(PAGE_LENGTH / struct.length));
  return { ...options, page: uniformSlot('material', struct, rows) };
}
