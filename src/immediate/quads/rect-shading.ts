import imagesGlsl from '../../../shaders-glsl/quads/images.glsl';
import fragmentGlsl from '../../../shaders-glsl/quads/rect-fragment.glsl';
import vertexGlsl from '../../../shaders-glsl/quads/rect-vertex.glsl';
import imagesWgsl from '../../../shaders-wgsl/quads/images.wgsl';
import fragmentWgsl from '../../../shaders-wgsl/quads/rect-fragment.wgsl';
import vertexWgsl from '../../../shaders-wgsl/quads/rect-vertex.wgsl';
import { SRGB } from '../../shading/common-steps';
import type { Program, Step } from '../../shading/program';
import { QUAD_RECORDS } from './records';
import { STYLE_LENGTH } from './rect-style';

/** The steps that rects on the screen and in the world share. The constant `IN_WORLD` picks their colour space. */
export const RECT_STYLE: Step = {
  wgsl: vertexWgsl,
  glsl: vertexGlsl,
  uses: [QUAD_RECORDS],
  constants: { STYLE_TEXELS: { uint: STYLE_LENGTH / 4 } },
};
export const IMAGES: Step = { wgsl: imagesWgsl, glsl: imagesGlsl, uses: [SRGB] };
export const FILL_RECT: Step = { call: 'fillRect', wgsl: fragmentWgsl, glsl: fragmentGlsl, uses: [IMAGES] };
export const OUTLINE_RECT: Step = { call: 'applyRectOutline', uses: [FILL_RECT] };

export const RECT_VARYINGS: Program['varyings'] = { v_place: 'vec2', v_top: 'vec4', v_bottom: 'vec4' };

export const RECT_FLAT_VARYINGS: Program['varyings'] = {
  v_shape: 'vec4',
  v_radii: 'vec4',
  v_border: 'vec4',
  v_frame: 'vec4',
  v_image: 'vec4',
};
