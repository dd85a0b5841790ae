import placeGlsl from '../../shaders-glsl/place-ui-rect.glsl';
import plainFillGlsl from '../../shaders-glsl/plain-ui-fill.glsl';
import plainGlsl from '../../shaders-glsl/plain-ui-rect.glsl';
import clipGlsl from '../../shaders-glsl/clip-ui-rect.glsl';
import styledGlsl from '../../shaders-glsl/styled-ui-rect.glsl';
import placeWgsl from '../../shaders-wgsl/place-ui-rect.wgsl';
import plainFillWgsl from '../../shaders-wgsl/plain-ui-fill.wgsl';
import plainWgsl from '../../shaders-wgsl/plain-ui-rect.wgsl';
import clipWgsl from '../../shaders-wgsl/clip-ui-rect.wgsl';
import styledWgsl from '../../shaders-wgsl/styled-ui-rect.wgsl';
import type { PipelineRecipe } from '../gpu/pipeline-cache';
import { textureSlot, uniformSlot, type Slot, type Step } from '../shading/program';
import { defineStruct } from '../shading/struct';
import { imageSlots } from './image-set';
import { PULL_RECORD } from './record-texture';
import { programSlots, type RectProgram } from './rect-shader';
import { DRESS_RECT, FILL_RECT, IMAGE_SET, RECT_FLAT_VARYINGS, RECT_VARYINGS, SHAPE_RECT } from './rect-shading';

/** `size` is in device pixels. */
export const SCREEN = /* @__PURE__ */ defineStruct('UiScreen', { size: 'vec2', pixelRatio: 'float' });

const LOAD_RECT: Step = { call: 'loadUiRect', wgsl: placeWgsl, glsl: placeGlsl };

export function screenSlots(): Slot[] {
  return [uniformSlot('uiScreen', SCREEN), textureSlot('quadRecords', 'uint'), textureSlot('styleRecords', 'uint')];
}

/** For frames with only upright rects of one colour or one whole texture: far less work for each pixel. */
export function plainRecipe(): PipelineRecipe {
  return {
    label: 'Plain UI',
    constants: { IN_WORLD: false },
    buffers: [],
    groups: [screenSlots(), imageSlots()],
    varyings: { v_uv: 'vec2' },
    flatVaryings: { v_color: 'vec4', v_slot: 'float' },
    vertex: [PULL_RECORD, LOAD_RECT, { call: 'placePlainRect', wgsl: plainWgsl, glsl: plainGlsl }],
    fragment: [IMAGE_SET, { call: 'fillPlainRect', wgsl: plainFillWgsl, glsl: plainFillGlsl }],
    colorFormat: 'rgba8unorm',
    blend: 'over',
  };
}

export function styledRecipe(program?: RectProgram): PipelineRecipe {
  const clip: Step = { call: 'clipRect', wgsl: clipWgsl, glsl: clipGlsl };
  return {
    label: program?.label ?? 'UI',
    constants: { IN_WORLD: false },
    buffers: [],
    groups: [screenSlots(), imageSlots(), ...(program ? [programSlots(program)] : [])],
    varyings: RECT_VARYINGS,
    flatVaryings: { ...RECT_FLAT_VARYINGS, v_clip: 'vec4' },
    vertex: [PULL_RECORD, DRESS_RECT, LOAD_RECT, { call: 'placeStyledRect', wgsl: styledWgsl, glsl: styledGlsl }],
    fragment: [IMAGE_SET, FILL_RECT, ...(program?.steps ?? []), SHAPE_RECT, clip],
    colorFormat: 'rgba8unorm',
    blend: 'over',
  };
}
