import { pageSlot } from '../gpu/material-pages';
import { SHADER_ATTRIBUTES } from '../gpu/mesh-packing';
import type { PipelineRecipe } from '../gpu/pipeline-cache';
import type { Material } from '../materials/material';
import type { BinKey } from '../scene/bin';
import {
  BEGIN_SURFACE,
  BEGIN_VERTEX,
  PICK_CORNER,
  PROJECT_VERTEX,
  SELECT_MATERIAL,
  SHOW_UNLIT,
  STANDARD_BRDF,
  STORE_COLOR,
  TEST_ALPHA,
  WIDEN,
} from '../shading/mesh-steps';
import type { Constant, Step } from '../shading/program';
import type { ValueType } from '../shading/struct';
import type { VertexFields } from '../shading/vertex-fields';
import type { PassSetup } from './pass-setup';
import type { Placement } from './placement';

/** The pipeline that draws one kind of mesh with one kind of material, in one kind of pass. */
export function meshRecipe(
  setup: PassSetup,
  { mesh, pose }: BinKey,
  vertices: VertexFields,
  material: Material,
  placement: Placement,
  mirrored: boolean,
): PipelineRecipe {
  const { colorFormat, samples, slopeBias } = setup;
  const { type, alphaMode, isTransparent } = material;
  const texturing = material.texturing();
  const has = vertices.fields;
  const widened = !!has.a_other;
  // As glTF asks, lines and points are lit only where they have normals.
  const lit = type.lit && (!widened || has.a_normal);
  // A blended surface casts the shadow of its cut-out.
  const cuts = alphaMode === 'mask' || (isTransparent && !colorFormat);
  const shaded = cuts || colorFormat || type.discards;

  const constants: Record<string, Constant> = {
    ...setup.constants,
    ...placement.constants,
    MIRRORED: mirrored,
    POINTS: mesh.topology === 'points',
    WIDENED: widened,
    BLENDS: isTransparent,
    ADDS: alphaMode === 'add',
  };
  for (const [name, absent] of Object.values(SHADER_ATTRIBUTES)) if (!has[name]) constants[name] = absent;

  // Interpolation isn't free, so what can't vary is a constant.
  const varyings: Record<string, ValueType> = {};
  const outputs: Record<string, string> = { v_instance: 'instance' };
  const vary = (name: string, source: string, absent: readonly number[], varies: unknown): void => {
    if (shaded && varies) {
      varyings[name] = `vec${absent.length}` as ValueType;
      outputs[name] = source;
    } else constants[name] = absent;
  };
  vary('v_position', 'vertexPosition', [0, 0, 0], true);
  vary('v_normal', 'vertexNormal', [0, 0, 0], has.a_normal);
  vary('v_tangent', 'vertexTangent', [0, 0, 0, 0], has.a_tangent);
  vary('v_uvs', 'vertexUvs', [0, 0, 0, 0], texturing || type.readsUv);
  vary('v_color', 'vertexColor', [1, 1, 1, 1], has.a_color || placement.tints || type.displace);
  constants.HAS_NORMALS = !!has.a_normal;
  constants.HAS_TANGENTS = !!has.a_tangent;

  const lighting = lit && setup.lighting && [type.brdf ?? STANDARD_BRDF, ...setup.lighting];
  const when = (condition: unknown, ...steps: Step[]): Step[] => (condition ? steps : []);
  const groups = [setup.bindings.slots, texturing?.slots ?? [pageSlot(type)]];
  const ownSlots = pose?.slots ?? placement.slots;
  return {
    label: type.name,
    constants,
    buffers: [vertices, ...placement.buffers],
    groups: ownSlots ? [...groups, ownSlots] : groups,
    varyings,
    flatVaryings: { v_instance: 'vec2' },
    outputs,
    vertex: [
      BEGIN_VERTEX,
      ...when(widened, PICK_CORNER),
      ...placement.steps,
      ...when(widened || type.displace, SELECT_MATERIAL),
      ...(pose?.steps ?? []),
      ...(type.displace ?? []),
      PROJECT_VERTEX,
      ...when(widened, WIDEN),
    ],
    fragment: [
      ...when(shaded, BEGIN_SURFACE, ...((texturing ?? type).surface ?? [])),
      ...when(cuts, TEST_ALPHA),
      ...when(colorFormat, ...(lighting || [SHOW_UNLIT]), ...(setup.finishing ?? []), STORE_COLOR),
    ],
    colorFormat,
    samples,
    blend: isTransparent && colorFormat ? (alphaMode === 'add' ? 'add' : 'over') : undefined,
    depth: colorFormat
      ? { compare: material.depthTest ? 'less-equal' : 'always', write: material.depthWrite }
      : { compare: 'less-equal', write: true, slopeBias },
    // From behind, a single-sided surface still blocks light.
    cull: material.doubleSided || widened || !colorFormat ? 'none' : 'back',
    frontFace: mirrored ? 'cw' : 'ccw',
  };
}
