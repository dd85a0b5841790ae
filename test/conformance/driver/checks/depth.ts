import type { Compare, DepthFormat, DepthState, Draw, TextureHandle } from 'diptych/backend';
import { fields, rule } from '../check';
import { column, GREEN, rectangle, RED, WHITE } from '../pictures';
import { DEPTH, NEAREST, type Rig } from '../rig';
import { LOAD } from '../shaders';

/** Whether each comparison passes, as green, where its left side is less than, equal to and greater than its right. */
export const COMPARISONS: [Compare, string][] = [
  ['never', '...'],
  ['less', 'G..'],
  ['equal', '.G.'],
  ['less-equal', 'GG.'],
  ['greater', '..G'],
  ['not-equal', 'G.G'],
  ['greater-equal', '.GG'],
  ['always', 'GGG'],
];

function depthFormats({ backend }: Rig): DepthFormat[] {
  const formats: DepthFormat[] = ['depth32float', 'depth24plus-stencil8'];
  return backend.limits.floatDepthStencil ? [...formats, 'depth32float-stencil8'] : formats;
}

/** Green columns at depths of 0.25, 0.5 and 0.75. */
function steps(rig: Rig, state: Partial<DepthState> = {}): Draw {
  const positions = [0.25, 0.5, 0.75].flatMap((z, i) => column(i, 3, z));
  return rig.draw(rig.pipeline({ depth: { ...DEPTH, ...state } }), GREEN, positions);
}

/** Reads depths as values, and expects these bytes of them. */
function expectDepths(rig: Rig, texture: TextureHandle, bytes: number[], what: string, mip?: number): Promise<void> {
  const color = { wgsl: `vec4(${LOAD.wgsl}.r)`, glsl: `vec4(${LOAD.glsl}.r)` };
  const target = rig.render(bytes.length, 1, [rig.sampling(color, { texture, mip }, { sample: 'float' })]);
  return rig.expectBytes(target, bytes.flatMap((byte) => [byte, byte, byte, byte]), what);
}

export const depth = [
  fields('PipelineDescriptor', ['depth'], async (rig) => {
    const pipeline = rig.pipeline({ depth: DEPTH });
    const draws = [rig.draw(pipeline, GREEN, column(0, 2, 0.25)), rig.draw(pipeline, RED)];
    await rig.expectDrawn(draws, ['GR'], 'a near column, then a far wall', { depth: rig.depth(2, 1) });
  }),

  fields('Pass', ['depth'], async (rig) => {
    const attachment = { ...rig.depth(3, 1), clear: 0.6 };
    await rig.expectDrawn([steps(rig)], ['GG.'], 'a pass with depth', { depth: attachment });
    await rig.expectDrawn([rig.draw(rig.pipeline(), RED, column(0, 1, 0.9))], ['RRR'], 'the next pass, with none');
  }),

  fields('DepthState', ['format'], async (rig) => {
    for (const format of depthFormats(rig)) {
      const attachment = { ...rig.depth(3, 1, { format }), clear: 0.6 };
      await rig.expectDrawn([steps(rig, { format })], ['GG.'], format, { depth: attachment });
      await expectDepths(rig, attachment.target, [64, 128, 153], `${format}, read by a later pass`);
    }
  }),

  fields('DepthState', ['compare'], async (rig) => {
    const attachment = { ...rig.depth(3, 1), clear: 0.5 };
    for (const [compare, row] of COMPARISONS) {
      await rig.expectDrawn([steps(rig, { compare })], [row], compare, { depth: attachment });
    }
  }),

  fields('DepthState', ['write'], async (rig) => {
    const [writing, reading] = [true, false].map((write) => rig.pipeline({ depth: { ...DEPTH, write } }));
    const near = [writing, reading].map((pipeline, i) => rig.draw(pipeline, RED, column(i, 2, 0.25)));
    await rig.expectDrawn([...near, rig.draw(writing, GREEN)], ['RG'], undefined, { depth: rig.depth(2, 1) });
  }),

  fields('DepthState', ['bias'], async (rig) => {
    const wall = rig.draw(rig.pipeline({ depth: DEPTH }), RED);
    const states = [{ bias: -64, compare: 'less' }, { bias: 64 }, { compare: 'equal' }] as const;
    const ties = states.map((state, i) =>
      rig.draw(rig.pipeline({ depth: { ...DEPTH, ...state } }), GREEN, column(i, 3)));
    await rig.expectDrawn([wall, ...ties], ['GRG'], 'a bias below, above and at 0', { depth: rig.depth(3, 1) });
  }),

  fields('DepthState', ['slopeBias'], async (rig) => {
    // Depth rises by 0.1 a pixel, from 0.25 to 0.55 at the centres. Twice that slope puts half of them past 0.6.
    const position = 'vec4(p.xy, 0.4 + 0.2 * p.x, 1.0)';
    const slope = rig.draw(rig.pipeline({ position, depth: { ...DEPTH, slopeBias: 2 } }), RED);
    const wall = rig.draw(rig.pipeline({ depth: DEPTH }), GREEN, column(0, 1, 0.6));
    await rig.expectDrawn([slope, wall], ['RRGG'], undefined, { depth: rig.depth(4, 1) });
  }),

  fields('DepthAttachment', ['target', 'clear'], async (rig) => {
    const [first, second] = [rig.depth(3, 1), rig.depth(3, 1)];
    // The last draw writes no depth, which must not stop the next clear.
    const untested = rig.draw(rig.pipeline({ depth: { ...DEPTH, compare: 'never', write: false } }));
    rig.render(3, 1, [steps(rig), untested], { depth: first });
    rig.render(3, 1, [], { depth: { ...second, clear: 0.2 } });
    await expectDepths(rig, second.target, [51, 51, 51], 'cleared depths');
    const wall = rig.draw(rig.pipeline({ depth: DEPTH }), RED, column(0, 1, 0.6));
    await rig.expectDrawn([wall], ['..R'], 'kept depths', { depth: { target: first.target } });
  }),

  fields('DepthAttachment', ['mip'], async (rig) => {
    const { target } = rig.depth(2, 1, { mips: 2 });
    rig.drawTo([], [], { depth: { target, clear: 0.2 } });
    rig.drawTo([], [], { depth: { target, mip: 1, clear: 0.8 } });
    await expectDepths(rig, target, [51, 51], 'level 0', 0);
    await expectDepths(rig, target, [204], 'level 1', 1);
  }),

  fields('DepthAttachment', ['layer'], async (rig) => {
    const { target } = rig.depth(2, 1, { dimension: '2d-array', layers: 2 });
    const caster = rig.draw(rig.pipeline({ colorFormats: [], depth: DEPTH }), WHITE, column(0, 2));
    rig.drawTo([], [caster], { depth: { target, layer: 1, clear: 1 } });
    rig.drawTo([], [], { depth: { target, clear: 0 } });
    const references = ['0.25', '0.5', '0.75'];
    const color = {
      wgsl: `vec4(${references.map((z) => `textureSampleCompareLevel(map, mapSampler, uv, 1, ${z})`)}, 1)`,
      glsl: `vec4(${references.map((z) => `texture(map, vec4(uv, 1, ${z}))`)}, 1)`,
    };
    const draw = rig.sampling(color, { texture: target, sampler: NEAREST }, { dimension: '2d-array', sample: 'depth' });
    await rig.expectBytes(rig.render(2, 1, [draw]), [255, 255, 0, 255, 255, 255, 255, 255]);
  }),

  fields('Sampler', ['compare'], async (rig) => {
    const { target: texture } = rig.depth(1, 1);
    rig.drawTo([], [], { depth: { target: texture, clear: 0.5 } });
    // The references are 0.25, 0.5 and 0.75.
    const color = {
      wgsl: 'vec4(0, textureSampleCompareLevel(map, mapSampler, uv, ceil(pixel.x) / 4), 0, 1)',
      glsl: 'vec4(0, texture(map, vec3(uv, ceil(pixel.x) / 4.0)), 0, 1)',
    };
    for (const [compare, row] of COMPARISONS) {
      const draw = rig.sampling(color, { texture, sampler: { ...NEAREST, compare } }, { sample: 'depth' });
      await rig.expectDrawn([draw], [row], compare);
    }
  }),

  rule('a-fragment-shader-writes-depth', async (rig) => {
    const attachment = rig.depth(2, 1);
    const draw = rig.draw(rig.pipeline({ depth: DEPTH, fragmentDepth: 'uv.x' }), GREEN, rectangle());
    rig.render(2, 1, [draw], { depth: attachment });
    await expectDepths(rig, attachment.target, [64, 191], 'the written depths');
  }),

  rule('reversed-depth-keeps-its-precision-where-the-limits-say-so', async (rig) => {
    if (!rig.backend.limits.zeroToOneDepth) return;
    // Mapped to −1..1 and back, both of these depths would round to 0.
    const pipeline = rig.pipeline({ depth: { ...DEPTH, compare: 'greater' } });
    const draws = [rig.draw(pipeline, GREEN, column(0, 2, 2e-12)), rig.draw(pipeline, RED, column(0, 1, 1e-12))];
    await rig.expectDrawn(draws, ['GR'], undefined, { depth: { ...rig.depth(2, 1), clear: 0 } });
  }),
];
