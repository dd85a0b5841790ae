import dressGlsl from '../../../shaders-glsl/dress-rect.glsl';
import imageSetGlsl from '../../../shaders-glsl/image-set.glsl';
import shadeGlsl from '../../../shaders-glsl/shade-rect.glsl';
import dressWgsl from '../../../shaders-wgsl/dress-rect.wgsl';
import imageSetWgsl from '../../../shaders-wgsl/image-set.wgsl';
import shadeWgsl from '../../../shaders-wgsl/shade-rect.wgsl';
import type { Program, Step } from '../../shading/program';

/** The steps that rects on the screen and in the world share. The constant `IN_WORLD` picks their colour space. */
export const DRESS_RECT: Step = { wgsl: dressWgsl, glsl: dressGlsl };
export const IMAGE_SET: Step = { wgsl: imageSetWgsl, glsl: imageSetGlsl };
export const FILL_RECT: Step = { call: 'fillRect', wgsl: shadeWgsl, glsl: shadeGlsl };
export const SHAPE_RECT: Step = { call: 'shapeRect' };

export const RECT_VARYINGS: Program['varyings'] = { v_place: 'vec2', v_top: 'vec4', v_bottom: 'vec4' };

export const RECT_FLAT_VARYINGS: Program['varyings'] = {
  v_shape: 'vec4',
  v_radii: 'vec4',
  v_border: 'vec4',
  v_frame: 'vec4',
  v_image: 'vec4',
};
