import type { Blend, ColorMask, PipelineDescriptor } from 'diptych/backend';
import { fields } from '../check';
import { BLACK, column, GREEN, HALF_AS_SRGB, rectangle, RED, TRANSPARENT, WHITE } from '../pictures';
import { POSITIONS, TINTS, type Rig } from '../rig';

/** What (0.2, 0, 0.4, 0.5) makes of (0.4, 0.4, 0.2, 0.4), by the formulas in the interface. */
const BLENDED: [Blend | undefined, number[]][] = [
  ['over', [0.4, 0.2, 0.5, 0.7]],
  ['under', [0.52, 0.4, 0.44, 0.7]],
  ['multiply', [0.08, 0, 0.08, 0.2]],
  ['min', [0.2, 0, 0.2, 0.4]],
  ['max', [0.4, 0.4, 0.4, 0.5]],
  ['add', [0.6, 0.4, 0.6, 0.7]],
  [undefined, [0.2, 0, 0.4, 0.5]],
];

const MASKED: [ColorMask | undefined, number[]][] = [
  ['rgb', [255, 255, 255, 0]],
  [undefined, [255, 255, 255, 255]],
  ['alpha', [0, 0, 0, 255]],
  ['rgba', [255, 255, 255, 255]],
  ['none', [0, 0, 0, 0]],
];

/** Draws a counter-clockwise column and a clockwise one, in green where they face front and otherwise in red. */
function expectFaces(rig: Rig, state: Pick<PipelineDescriptor, 'cull' | 'frontFace'>, row: string): Promise<void> {
  const color = { wgsl: 'vec4(f32(!front), f32(front), 0, 1)', glsl: 'vec4(!front, front, 0, 1)' };
  const positions = [...rectangle(-1, -1, 0, 1), ...rectangle(1, -1, 0, 1)];
  const draw = rig.draw(rig.pipeline({ ...state, colors: [color] }), WHITE, positions);
  return rig.expectDrawn([draw], [row], `culling ${state.cull} with ${state.frontFace} fronts`);
}

export const pipelines = [
  fields('PipelineDescriptor', ['vertexShader', 'fragmentShader'], async (rig) => {
    const moved = rig.pipeline({ position: 'vec4(p.x + 1.0, p.yz, 1.0)', colors: ['tint.grba'] });
    await rig.expectDrawn([rig.draw(rig.pipeline(), RED, column(0, 2)), rig.draw(moved, RED, column(0, 2))], ['RG']);
  }),

  fields('PipelineDescriptor', ['vertexLayouts'], async (rig) => {
    const draw = rig.draw(rig.pipeline({ vertexLayouts: [TINTS, POSITIONS] }), GREEN);
    draw.vertexBuffers.reverse();
    await rig.expectDrawn([draw], ['G']);
  }),

  fields('PipelineDescriptor', ['colorFormats'], async (rig) => {
    const target = rig.target(2, 1, { format: 'rgba8unorm-srgb' });
    const pipeline = rig.pipeline({ colorFormats: ['rgba8unorm-srgb'], blend: 'over' });
    rig.drawTo([{ target, clear: [1, 0, 0.5, 1] }], [rig.draw(pipeline, [0, 0.5, 0, 0.5], column(1, 2))]);
    // An sRGB target encodes clears and draws, and blends in linear light. Linear 0.25 is 137.
    await rig.expectBytes(target, [255, 0, HALF_AS_SRGB, 255, HALF_AS_SRGB, HALF_AS_SRGB, 137, 255]);
  }),

  fields('PipelineDescriptor', ['samples'], async (rig) => {
    const resolve = rig.target(2, 1);
    const draw = rig.draw(rig.pipeline({ samples: 4 }), GREEN, rectangle(-1, -1, 0.5, 1));
    rig.drawTo([{ target: rig.target(2, 1, { samples: 4 }), clear: BLACK, resolve }], [draw]);
    await rig.expectBytes(resolve, [0, 255, 0, 255, 0, 128, 0, 255]);
  }),

  fields('PipelineDescriptor', ['blend'], async (rig) => {
    const { length } = BLENDED;
    const target = rig.target(length, 1);
    const draws = BLENDED.map(([blend], i) => rig.draw(rig.pipeline({ blend }), [0.2, 0, 0.4, 0.5], column(i, length)));
    rig.drawTo([{ target, clear: [0.4, 0.4, 0.2, 0.4] }], draws);
    const bytes = BLENDED.flatMap(([, color]) => color.map((value) => Math.round(255 * value)));
    await rig.expectBytes(target, bytes, BLENDED.map(([blend]) => blend ?? 'no blending').join(', '));
  }),

  fields('PipelineDescriptor', ['colorMask'], async (rig) => {
    const { length } = MASKED;
    const target = rig.target(length, 1);
    const draws = MASKED.map(([colorMask], i) => rig.draw(rig.pipeline({ colorMask }), WHITE, column(i, length)));
    rig.drawTo([{ target, clear: TRANSPARENT }], draws);
    await rig.expectBytes(target, MASKED.flatMap(([, bytes]) => bytes));
    await rig.expectDrawn([], ['.'], 'a clear after a masked draw');
  }),

  fields('PipelineDescriptor', ['cull'], async (rig) => {
    await expectFaces(rig, { cull: 'front', frontFace: 'ccw' }, '.R');
    await expectFaces(rig, { cull: 'back', frontFace: 'ccw' }, 'G.');
    await expectFaces(rig, { cull: 'none', frontFace: 'ccw' }, 'GR');
  }),

  fields('PipelineDescriptor', ['frontFace'], async (rig) => {
    await expectFaces(rig, { cull: 'back', frontFace: 'cw' }, '.G');
    await expectFaces(rig, { cull: 'none', frontFace: 'cw' }, 'RG');
  }),
];
