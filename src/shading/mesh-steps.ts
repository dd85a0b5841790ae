/** The steps that the shaders of all meshes are made of. */
import microfacetGlsl from '../../shaders-glsl/lighting/microfacet.glsl';
import reflectGlsl from '../../shaders-glsl/lighting/reflect-light.glsl';
import brdfGlsl from '../../shaders-glsl/lighting/standard-brdf.glsl';
import joinGlsl from '../../shaders-glsl/mesh/join-vertex.glsl';
import trimGlsl from '../../shaders-glsl/mesh/join-fragment.glsl';
import recordGlsl from '../../shaders-glsl/mesh/place-by-record.glsl';
import surfaceGlsl from '../../shaders-glsl/mesh/surface.glsl';
import vertexGlsl from '../../shaders-glsl/mesh/vertex.glsl';
import widenGlsl from '../../shaders-glsl/mesh/widen.glsl';
import microfacetWgsl from '../../shaders-wgsl/lighting/microfacet.wgsl';
import reflectWgsl from '../../shaders-wgsl/lighting/reflect-light.wgsl';
import brdfWgsl from '../../shaders-wgsl/lighting/standard-brdf.wgsl';
import joinWgsl from '../../shaders-wgsl/mesh/join-vertex.wgsl';
import trimWgsl from '../../shaders-wgsl/mesh/join-fragment.wgsl';
import recordWgsl from '../../shaders-wgsl/mesh/place-by-record.wgsl';
import surfaceWgsl from '../../shaders-wgsl/mesh/surface.wgsl';
import vertexWgsl from '../../shaders-wgsl/mesh/vertex.wgsl';
import widenWgsl from '../../shaders-wgsl/mesh/widen.wgsl';
import { MAX_LIGHT } from './common-steps';
import type { Step } from './program';
import { DISPLAY_COLOR } from './tone-mask';

/** The sides of its triangles that an instance shows, if its pipeline draws both. */
export const BOTH_SIDES = 0;
export const BACK_ONLY = 1;
export const FRONT_ONLY = 2;

export const BEGIN_VERTEX: Step = { call: 'beginVertex', wgsl: vertexWgsl, glsl: vertexGlsl };
export const PLACE_BY_RECORD: Step = { call: 'placeByRecord', wgsl: recordWgsl, glsl: recordGlsl };
export const SELECT_MATERIAL: Step = { call: 'selectMaterial', uses: [BEGIN_VERTEX] };
export const PROJECT_VERTEX: Step = { call: 'projectVertex', uses: [BEGIN_VERTEX] };

/** The last two move a vertex to its corner of a quad. */
export const BEGIN_LINE: Step = { call: 'beginLine', wgsl: widenWgsl, glsl: widenGlsl };
export const WIDEN_LINE: Step = { call: 'widenLine', uses: [BEGIN_LINE] };
export const WIDEN_POINT: Step = { call: 'widenPoint', uses: [BEGIN_LINE] };

/** In pixels: the shortest neighbour that has a direction to join in, and how far a line reaches over a join. */
const JOIN_CONSTANTS = { MIN_JOIN: 0.001, JOIN_MARGIN: 0.75 };

/** These join a line to its neighbours. */
export const EXTEND_JOINS: Step = { call: 'extendJoins', wgsl: joinWgsl, glsl: joinGlsl, constants: JOIN_CONSTANTS };
export const TRIM_JOINS: Step = { call: 'trimJoins', wgsl: trimWgsl, glsl: trimGlsl, constants: JOIN_CONSTANTS };

export const BEGIN_SURFACE: Step = {
  call: 'beginSurface',
  wgsl: surfaceWgsl,
  glsl: surfaceGlsl,
  constants: { MAX_LIGHT, BACK_ONLY, FRONT_ONLY },
  uses: [DISPLAY_COLOR],
};
export const TEST_ALPHA: Step = { call: 'testAlpha', uses: [BEGIN_SURFACE] };
export const FADE: Step = { call: 'fade', uses: [BEGIN_SURFACE] };
export const PICK_SIDE: Step = { call: 'pickSide', uses: [BEGIN_SURFACE] };
export const SHOW_UNLIT: Step = { call: 'showUnlit', uses: [BEGIN_SURFACE] };
export const STORE_COLOR: Step = { call: 'storeColor', uses: [BEGIN_SURFACE] };

/** Declares the specular terms that all BRDFs share. */
export const MICROFACET: Step = { wgsl: microfacetWgsl, glsl: microfacetGlsl, uses: [BEGIN_SURFACE] };
export const STANDARD_BRDF: Step = { wgsl: brdfWgsl, glsl: brdfGlsl, uses: [MICROFACET] };
/** Declares `shadeLight`, which the loop over lights calls. It follows the steps of lighting. */
export const REFLECT_LIGHT: Step = { wgsl: reflectWgsl, glsl: reflectGlsl };
