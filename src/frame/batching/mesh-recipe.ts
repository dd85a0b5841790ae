import { memoize } from '../../base/memoize';
import { cornersOf, type Topology } from '../../geometry/topology';
import { NO_EXTRAS, SHADER_ATTRIBUTES, UV_BOUNDS, type MeshExtras, type MeshFormat } from '../../gpu/mesh-packing';
import type { PipelineRecipe } from '../../gpu/pipeline-cache';
import { CLIP_BY_PLANES, SECTION_SLOT } from '../../gpu/section-copy';
import type { MaterialState } from '../../materials/material-state';
import { blendsByTexture, materialLayout, MAX_TEXTURES, type MaterialLayout } from '../../shading/material-layout';
import { shaderOf, variantOf, type MaterialInput, type MaterialVariant } from '../../shading/material-shader';
import {
  BEGIN_LINE,
  BEGIN_SURFACE,
  BEGIN_VERTEX,
  EXTEND_JOINS,
  FADE,
  PICK_SIDE,
  PROJECT_VERTEX,
  REFLECT_LIGHT,
  SELECT_MATERIAL,
  SHOW_UNLIT,
  STANDARD_BRDF,
  STORE_COLOR,
  TEST_ALPHA,
  TRIM_JOINS,
  WIDEN_LINE,
  WIDEN_POINT,
} from '../../shading/mesh-steps';
import type { Constant, Slot, Step } from '../../shading/program';
import { pullSteps, WORDS_SLOT } from '../../shading/pulled-vertex';
import type { ValueType } from '../../shading/struct';
import type { DeformShader } from './deformer';
import { blendsBothSides } from './draw-context';
import { forPass, type DepthUse, type PassSetup } from './pass-setup';
import type { Placement } from './placement';
import { styleOf } from './style-shader';

/** With the default `Shadow.bias`, this covers the shadow filter's reach of two texels on a plane at any slope. */
export const SHADOW_SLOPE_BIAS = 2;

const JOIN_VARYINGS = { v_start: 'vec4', v_end: 'vec4', v_radius: 'float' } as const;

/** What a material wants of a mesh beyond its usual attributes. */
export function meshExtrasFor(state: MaterialState, placement: Placement, topology: Topology): MeshExtras {
  const { displace, userInputs } = shaderOf(state.type);
  const corners = cornersOf(topology);
  // UVs can't be kept within their islands where the material's own shader may move them.
  const uvBounds = state.isUnfiltered && !displace && corners === 3;
  const extras = userInputs?.extrasFor(uvBounds, placement.buffers) ?? (uvBounds ? UV_BOUNDS : NO_EXTRAS);
  return styleOf(state, corners)?.extend?.(extras) ?? extras;
}

/** The last group of a pipeline: the vertices that it pulls, the planes that cut it, and what it reads of its view. */
export interface ExtraGroup {
  readonly slots: readonly Slot[];
  readonly inputs: readonly MaterialInput[];
}

const extraGroup = memoize((pulls: boolean, isCut: boolean, ...inputs: MaterialInput[]): ExtraGroup => {
  const own = [...when(pulls, WORDS_SLOT), ...when(isCut, SECTION_SLOT)];
  return { slots: [...own, ...inputs.flatMap(({ slots }) => slots)], inputs };
});

export interface MeshRecipe extends PipelineRecipe {
  /** How it sees the material, in group 1. */
  readonly layout: MaterialLayout;
  readonly extras: ExtraGroup | undefined;
  readonly isLit: boolean;
  /** Whether the depth that it draws at can differ from that of its position. */
  readonly movesDepth: boolean;
  /** False for the plain depth of a solid surface, which no value or map of its material can change. */
  readonly readsMaterial: boolean;
  /** The recipe before it was fitted to its pass. */
  readonly program: PipelineRecipe;
}

/** The pipeline that draws one kind of mesh with one kind of material, in one kind of pass. */
export const meshRecipe = memoize(
  (
    setup: PassSetup,
    vertices: MeshFormat,
    state: MaterialState,
    placement: Placement,
    deform: DeformShader | undefined,
    mirrored: boolean,
    isCut: boolean,
  ): MeshRecipe => {
    const shader = shaderOf(state.type);
    const variant = variantOf(state);
    const isShadow = setup.kind === 'shadow';
    const isColor = setup.kind === 'color';
    const { inputs = [] } = variant;
    const corners = { points: 1, lines: 2, 'joined lines': 2, triangles: 3 }[vertices.elements];
    const widened = corners < 3;
    const lastGroup = extraGroup(widened, isCut, ...when(isColor, ...inputs));
    const extras = widened || isCut || lastGroup.inputs.length ? lastGroup : undefined;
    const laterGroups = [deform?.slots ?? placement.slots, extras?.slots].filter((slots) => !!slots);
    const taken = [setup.slots, ...laterGroups].flat().filter(({ kind }) => kind === 'texture').length;
    const layout = materialLayout(state, MAX_TEXTURES - taken);
    const has = vertices.fields.fields;
    const joins = vertices.elements === 'joined lines' && !isShadow && !shader.displace;
    const masks = (state.fades ?? state.alphaMode) === 'mask';
    // A blended surface casts the shadow of its cut-out.
    const castsCutOut = state.isTransparent && isShadow;
    const hasSurface = isColor || masks || castsCutOut || !!shader.discards || (isShadow && !!variant.casting);
    const beginsSurface = hasSurface || !isShadow;
    // As glTF asks, lines and points are lit only where they have normals.
    const lit = !!shader.lit && (!widened || !!has.a_normal);
    const environment = (shader.lit && setup.environment?.declarations) || variant.noEnvironment;
    const { constants, varyings, outputs } = interpolate(beginsSurface || isCut, [
      ['v_position', 'vertexPosition', [0, 0, 0], true],
      ['v_world', 'vertexPosition+view.origin', [0, 0, 0], shader.readsAllVaryings],
      ['v_normal', 'vertexNormal', [0, 0, 0], has.a_normal],
      ['v_tangent', 'vertexTangent', [0, 0, 0, 0], has.a_tangent],
      ['v_uvs', 'vertexUvs', [0, 0, 0, 0], layout.maps.length || shader.readsAllVaryings || variant.readsUvs],
      ['v_scale', 'modelScale()', [1, 1, 1], variant.readsScale],
      ['v_uvBounds', 'vertexUvBounds', [0, 0, 0, 0], has.a_uvBounds],
      ['v_color', 'vertexColor', [1, 1, 1, 1], has.a_color || placement.tints || shader.displace],
    ]);
    const absent = [...Object.values(SHADER_ATTRIBUTES), ['a_uvBounds', [0, 0, 0, 0]] as const];

    const plain: PipelineRecipe = {
      label: shader.label,
      owner: shader.owner,
      constants: {
        ...constants,
        ...placement.constants,
        ...Object.fromEntries(absent.filter(([name]) => !has[name])),
        HAS_NORMALS: !!has.a_normal,
        HAS_TANGENTS: !!has.a_tangent,
        CLAMPS_UVS: !!has.a_uvBounds,
        MIRRORED: mirrored,
        POINTS: corners === 1,
        JOINED: vertices.elements === 'joined lines',
        WIDENED: widened,
        BLENDS: state.isTransparent,
        ADDS: state.alphaMode === 'add',
        FADES: !!state.fades,
        CUTS_OUT: masks || (castsCutOut && !state.fades),
        PREMULTIPLIED: blendsByTexture(state),
      },
      buffers: [...when(!widened, vertices.fields), ...placement.buffers],
      groups: [setup.slots, layout.slots, ...laterGroups],
      varyings,
      flatVaryings: { v_instance: 'vec2', ...(joins && JOIN_VARYINGS) },
      centroidVaryings: isCut ? { v_covered: 'vec3' } : undefined,
      outputs: { ...outputs, v_instance: 'instance', ...(isCut && { v_covered: 'vertexPosition' }) },
      vertex: [
        ...(widened ? pullSteps(vertices.fields, vertices.entryLength) : []),
        BEGIN_VERTEX,
        ...when(corners === 2, BEGIN_LINE),
        ...placement.steps,
        ...(deform?.steps ?? []),
        ...when(widened || shader.displace, SELECT_MATERIAL),
        ...(shader.displace ?? []),
        PROJECT_VERTEX,
        ...(shader.project ?? []),
        ...when(widened, corners === 1 ? WIDEN_POINT : WIDEN_LINE),
        ...when(joins, EXTEND_JOINS),
      ],
      fragment: [
        ...when(isColor && blendsBothSides(state), PICK_SIDE),
        ...when(beginsSurface, BEGIN_SURFACE),
        ...inputs.flatMap((input) => (isColor ? input.declarations : input.absent) ?? []),
        ...when(hasSurface, ...when(environment, environment!), ...layout.surface, ...(shader.afterMaps ?? [])),
        ...when(isCut, CLIP_BY_PLANES),
        ...when(masks, TEST_ALPHA),
        ...when(state.fades, FADE),
        ...when(castsCutOut, TEST_ALPHA),
        ...(isShadow ? (variant.casting ?? []) : shadingSteps(setup, lit, variant)),
        ...when(joins, TRIM_JOINS),
      ],
      // Seen from behind, a single-sided surface still blocks light.
      cull: widened || isShadow ? 'none' : state.cull,
      frontFace: mirrored ? 'cw' : 'ccw',
    };
    const styled = styleOf(state, corners)?.apply(plain) ?? plain;
    const recipe = shader.userInputs?.link(styled, vertices.fields) ?? styled;
    const fitted = isShadow ? asCaster(setup, recipe) : asSurface(setup, recipe, state);
    const movesDepth = !!(state.depthBias || shader.project);
    const readsMaterial = beginsSurface || widened || !!shader.displace || !!shader.project || !!shader.userInputs;
    return { ...fitted, layout, extras, isLit: lit, movesDepth, readsMaterial, program: recipe };
  },
);

/** The steps that follow the surface of a mesh with no material's code of its own, such as a cap. */
export function plainShading(setup: PassSetup, isLit: boolean): Step[] {
  const environment = isLit && setup.environment?.declarations;
  return [...(environment ? [environment] : []), ...shadingSteps(setup, isLit, {})];
}

function shadingSteps(setup: PassSetup, isLit: boolean, variant: MaterialVariant): readonly Step[] {
  if (setup.kind !== 'color') return setup.finishing;
  const shading = isLit ? litSteps(setup, variant) : [SHOW_UNLIT];
  return [...shading, ...setup.finishing, ...(variant.finishing ?? []), STORE_COLOR];
}

function litSteps({ lighting, environment }: PassSetup, variant: MaterialVariant): Step[] {
  const indirect = environment ? (variant.environment ?? [environment.standard]) : [];
  return [...(variant.brdf ?? [STANDARD_BRDF]), ...lighting, variant.shadeLight ?? REFLECT_LIGHT, ...indirect];
}

function asSurface(setup: PassSetup, recipe: PipelineRecipe, state: MaterialState): PipelineRecipe {
  const depth: DepthUse = { test: state.depthTest, write: state.depthWrite, bias: state.depthBias };
  const blend = state.alphaMode === 'add' ? 'add' : 'over';
  return forPass(setup, { ...recipe, blend: state.isTransparent && setup.kind === 'color' ? blend : undefined }, depth);
}

function asCaster(setup: PassSetup, recipe: PipelineRecipe): PipelineRecipe {
  const depth: DepthUse = { test: true, write: true };
  if (setup.depthMode !== 'forward') return forPass(setup, recipe, { ...depth, bias: -SHADOW_SLOPE_BIAS });
  // The constant part of a bias would be a share of all of a cascade's depth, which reaches far towards the sun.
  const fitted = forPass(setup, recipe, depth);
  return { ...fitted, depth: { ...fitted.depth!, slopeBias: SHADOW_SLOPE_BIAS } };
}

/** A varying's name, its source in the vertex stage, its value where it doesn't vary, and whether it does. */
type Candidate = [name: string, source: string, constant: readonly number[], varies: unknown];

/** Interpolation isn't free, so each candidate that can't vary, or that nothing reads, becomes a constant. */
function interpolate(
  isRead: boolean,
  candidates: Candidate[],
): Pick<PipelineRecipe, 'constants' | 'varyings' | 'outputs'> {
  const constants: Record<string, Constant> = {};
  const varyings: Record<string, ValueType> = {};
  const outputs: Record<string, string> = {};
  for (const [name, source, constant, varies] of candidates) {
    if (isRead && varies) {
      varyings[name] = `vec${constant.length}` as ValueType;
      outputs[name] = source;
    } else {
      constants[name] = constant;
    }
  }
  return { constants, varyings, outputs };
}

function when<Item>(condition: unknown, ...items: Item[]): Item[] {
  return condition ? items : [];
}
