import { pageSlot } from '../gpu/material-pages';
import { SHADER_ATTRIBUTES } from '../gpu/mesh-packing';
import type { PipelineRecipe } from '../gpu/pipeline-cache';
import type { Material } from '../materials/material';
import type { BinKey } from '../scene/bin';
import type { Constant, Step } from '../shading/program';
import type { ValueType } from '../shading/struct';
import type { VertexFields } from '../shading/vertex-fields';
import type { PassSetup } from './pass-setup';
import type { Placement } from './placement';

const BEGIN_VERTEX: Step = { call: 'beginVertex' };
const PICK_CORNER: Step = { call: 'pickCorner' };
const LOAD_MATERIAL: Step = { call: 'loadMaterial' };
const PROJECT: Step = { call: 'projectVertex' };
const WIDEN: Step = { call: 'widen' };
const BEGIN_SURFACE: Step = { call: 'beginSurface' };
const CUT_OUT: Step = { call: 'cutOut' };
const SHOW_UNLIT: Step = { call: 'showUnlit' };
const STORE_COLOR: Step = { call: 'storeColor' };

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
  const vary = (field: string, absent: readonly number[], varies: unknown): void => {
    const name = `v_${field}`;
    if (shaded && varies) {
      varyings[name] = `vec${absent.length}` as ValueType;
      outputs[name] = `vertex.${field}`;
    } else constants[name] = absent;
  };
  vary('position', [0, 0, 0], true);
  vary('normal', [0, 0, 0], has.a_normal);
  vary('tangent', [0, 0, 0, 0], has.a_tangent);
  vary('uvs', [0, 0, 0, 0], texturing || type.readsUv);
  vary('color', [1, 1, 1, 1], has.a_color || placement.tints || type.displace);
  constants.HAS_NORMALS = !!has.a_normal;
  constants.HAS_TANGENTS = !!has.a_tangent;

  const lighting = lit && setup.lighting?.flatMap(type.relight ?? ((step) => step));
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
      ...when(widened || type.displace, LOAD_MATERIAL),
      ...(pose?.steps ?? []),
      ...(type.displace ?? []),
      PROJECT,
      ...when(widened, WIDEN),
    ],
    fragment: [
      ...when(shaded, BEGIN_SURFACE, ...((texturing ?? type).surface ?? [])),
      ...when(cuts, CUT_OUT),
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
