import type { ColorFormat, TextureHandle } from 'diptych/backend';
import { fields, rule } from '../check';
import { expectEqual, expectNear } from '../expect';
import { BLACK, BLUE, column, GREEN, HALF_AS_SRGB, rectangle, RED } from '../pictures';
import { DEPTH } from '../rig';

export const passes = [
  fields('Pass', ['colors'], async (rig) => {
    const colorFormats = ['rgba8unorm', 'rgba8unorm-srgb', 'rgba8unorm', 'rgba8unorm'] satisfies ColorFormat[];
    const targets = colorFormats.map((format) => rig.target(2, 1, { format }));
    rig.drawTo([{ target: targets[2], clear: GREEN }], []);
    const clears = [BLACK, BLUE, undefined, RED];
    const pipeline = rig.pipeline({ colorFormats, colors: ['tint', 'tint.grba', 'tint.bgra', 'tint.rrra'] });
    rig.drawTo(targets.map((target, i) => ({ target, clear: clears[i] })), [rig.draw(pipeline, RED, column(0, 2))]);
    const rows = await Promise.all(targets.map((target) => rig.letters(target)));
    expectEqual(rows.flat(), ['R.', 'GB', 'BG', 'WR'], 'the four attachments');
  }),

  fields('Pass', ['draws', 'drawCount'], async (rig) => {
    const pipeline = rig.pipeline();
    const draws = [RED, GREEN, BLUE].map((tint, i) => rig.draw(pipeline, tint, rectangle(i / 2 - 1)));
    await rig.expectDrawn(draws, ['RGGG'], 'two of three draws, in order', { drawCount: 2 });
  }),

  rule('passes-past-the-count-do-not-run', async (rig) => {
    const target = rig.target(1, 1);
    rig.backend.submit([rig.pass(target, []), rig.pass(target, [rig.draw(rig.pipeline(), RED)])], 1);
    await rig.expectRows(target, ['.']);
  }),

  fields('Pass', ['viewport'], async (rig) => {
    const draw = rig.draw(rig.pipeline(), RED, rectangle(-3, -3, 0, 3));
    const viewport = { x: 1, y: 0, width: 4, height: 1 };
    await rig.expectDrawn([draw], ['.RR...', '......'], 'the left half of a viewport', { viewport });
    await rig.expectDrawn([draw], ['RRR...', 'RRR...'], 'the next pass, with none');
  }),

  fields('Pass', ['scissor'], async (rig) => {
    const draws = [rig.draw(rig.pipeline(), RED, column(0, 2))];
    const scissor = { x: 1, y: 0, width: 2, height: 1 };
    await rig.expectDrawn(draws, ['.R..', '....'], 'a scissor, which the clear ignores', { scissor });
    await rig.expectDrawn(draws, ['RR..', 'RR..'], 'the next pass, with none');
    const resolve = rig.target(4, 2);
    rig.drawTo([{ target: rig.target(4, 2, { samples: 4 }), clear: BLUE, resolve }], [], { scissor });
    await rig.expectRows(resolve, ['BBBB', 'BBBB'], 'a resolve, which ignores the scissor');
  }),

  fields('Rectangle', ['x', 'y', 'width', 'height'], async (rig) => {
    const draws = [rig.draw(rig.pipeline(), RED)];
    const area = { x: 2, y: 1, width: 3, height: 2 };
    const rows = ['......', '..RRR.', '..RRR.', '......', '......'];
    await rig.expectDrawn(draws, rows, 'a viewport', { viewport: area });
    await rig.expectDrawn(draws, rows, 'a scissor', { scissor: area });
  }),

  fields('Pass', ['version'], async (rig) => {
    const target = rig.target(1, 1);
    const draw = rig.draw(rig.pipeline(), RED);
    await draw.pipeline.compiled;
    const draws = Array.from({ length: 20 }, () => draw);
    const pass = rig.pass(target, draws, { version: 1 });
    const expectFrames = (row: string, what: string): Promise<void> => {
      for (let i = 0; i < 5; i++) rig.submit(pass);
      return rig.expectRows(target, [row], what);
    };
    await expectFrames('R', 'a pass that repeats');
    rig.backend.writeBuffer(draw.vertexBuffers[1], 0, Float32Array.from(GREEN), 0, 4);
    await expectFrames('G', 'new buffer contents under the same version');
    draws[19] = rig.draw(draw.pipeline, BLUE);
    pass.version = 2;
    await expectFrames('B', 'new draws under a new version');
  }),

  fields('ColorAttachment', ['target', 'clear'], async (rig) => {
    const [target, other] = [rig.target(2, 1), rig.target(2, 1)];
    rig.drawTo([{ target, clear: GREEN }], []);
    rig.drawTo([{ target: other, clear: BLUE }], []);
    rig.drawTo([{ target }], [rig.draw(rig.pipeline(), RED, column(1, 2))]);
    await rig.expectRows(target, ['GR'], 'a target that one pass cleared and another kept');
    await rig.expectRows(other, ['BB'], 'the target between them');
  }),

  fields('ColorAttachment', ['mip', 'layer'], async (rig) => {
    const target = rig.target(4, 2, { dimension: '2d-array', layers: 2, mips: 2 });
    rig.drawTo([{ target, mip: 1, layer: 1, clear: BLUE }], [rig.draw(rig.pipeline(), RED, column(0, 2))]);
    expectEqual(await rig.letters(target, { width: 2, height: 1, mip: 1, layer: 1 }), ['RB'], 'the level drawn to');
    await rig.expectRows(target, ['____', '____'], 'level 0 of layer 0');
  }),

  fields('ColorAttachment', ['resolve'], async (rig) => {
    const colorFormats = ['rgba8unorm-srgb', 'rgba8unorm'] satisfies ColorFormat[];
    const colors = colorFormats.map((format) => ({
      target: rig.target(2, 1, { format, samples: 4 }),
      resolve: rig.target(2, 1, { format, mips: 2 }),
      clear: BLACK,
      discard: true,
    }));
    // These cover the first pixel and the left half of the second. Depth must hide the second draw.
    const pipeline = rig.pipeline({ colorFormats, colors: ['tint', 'tint.grba'], samples: 4, depth: DEPTH });
    const draws = [GREEN, BLUE].map((tint, i) => rig.draw(pipeline, tint, rectangle(-1, -1, 0.5, 1, 0.4 + i / 5)));
    rig.drawTo(colors, draws, { depth: { ...rig.depth(2, 1, { samples: 4 }), discard: true } });
    await rig.expectBytes(colors[0].resolve, [0, 255, 0, 255, 0, HALF_AS_SRGB, 0, 255], 'sRGB, in linear light');
    await rig.expectBytes(colors[1].resolve, [255, 0, 0, 255, 128, 0, 0, 255], 'the second attachment');
  }),

  rule('samples-outlast-a-resolve', async (rig) => {
    const target = rig.target(2, 1, { samples: 4 });
    const depth = rig.depth(2, 1, { samples: 4 });
    const pipeline = rig.pipeline({ samples: 4, depth: DEPTH });
    const resolved: TextureHandle[] = [rig.target(2, 1), rig.target(2, 1)];
    const near = rig.draw(pipeline, GREEN, rectangle(-1, -1, 0.5, 1, 0.25));
    rig.drawTo([{ target, clear: BLACK, resolve: resolved[0] }], [near], { depth });
    rig.drawTo([{ target, resolve: resolved[1] }], [rig.draw(pipeline, RED)], { depth: { target: depth.target } });
    await rig.expectBytes(resolved[0], [0, 255, 0, 255, 0, 128, 0, 255], 'the first resolve');
    await rig.expectBytes(resolved[1], [0, 255, 0, 255, 128, 128, 0, 255], 'the second resolve');
  }),

  rule('half-floats-resolve-where-the-limits-say-so', async (rig) => {
    if (rig.backend.limits.floatSamples < 4) return;
    const format = 'rgba16float';
    const resolve = rig.target(2, 1, { format });
    const pipeline = rig.pipeline({ colorFormats: [format], samples: 4 });
    const draw = rig.draw(pipeline, [0, 4, 0, 1], rectangle(-1, -1, 0.5, 1));
    rig.drawTo([{ target: rig.target(2, 1, { format, samples: 4 }), clear: BLACK, resolve }], [draw]);
    expectNear((await rig.backend.readPixels(resolve)).data, [0, 4, 0, 1, 0, 2, 0, 1], 'light above 1', 0.01);
  }),
];
