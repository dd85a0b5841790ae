/* global GREEN, NEAREST, RED, WHITE, pixels, rectangle */
import { HALF_AS_SRGB, near, SAMPLE } from './expected.js';

export function passes(on, lane) {
  test('a pass with no clear colour keeps what the target holds', async () => {
    const rows = await on(lane, (rig) => {
      const target = rig.render(2, 1, [], { clearColor: GREEN });
      rig.submit(rig.pass(target, [rig.draw(rig.pipeline(), RED, rectangle(0))], { clearColor: undefined }));
      return rig.letters(target);
    });
    expect(rows).toEqual(['GR']);
  });

  test('an sRGB target encodes clears and draws, and blends in linear light', async () => {
    const bytes = await on(lane, (rig) => {
      const target = rig.target(2, 1, { format: 'rgba8unorm-srgb' });
      const pipeline = rig.pipeline({ colorFormat: 'rgba8unorm-srgb', blend: 'over' });
      rig.submit(
        rig.pass(target, [rig.draw(pipeline, [0, 0.5, 0, 0.5], rectangle(0))], { clearColor: [1, 0, 0.5, 1] }),
      );
      return rig.bytes(target);
    });
    // Linear 0.25 is 137 in sRGB.
    expect(bytes).toEqual(near([255, 0, HALF_AS_SRGB, 255, HALF_AS_SRGB, HALF_AS_SRGB, 137, 255]));
  });

  test('blend modes replace, lay over and add premultiplied colour', async () => {
    const bytes = await on(lane, (rig) => {
      const column = (blend, i) =>
        rig.draw(rig.pipeline({ blend }), [0.2, 0, 0, 0.5], rectangle(i / 2 - 1, -1, i / 2 - 0.5, 1));
      return rig.bytes(
        rig.render(4, 1, [undefined, 'over', 'add', undefined].map(column), { clearColor: [0.4, 0.4, 0, 0.4] }),
      );
    });
    expect(bytes).toEqual(near([51, 0, 0, 128, 102, 51, 0, 179, 153, 102, 0, 179, 51, 0, 0, 128]));
  });

  test('depth passes on less or equal, can go unwritten or untested, and is cleared by each pass', async () => {
    const rows = await on(lane, (rig) => {
      const [solid, unwritten, untested] = [
        ['less-equal', true],
        ['less-equal', false],
        ['always', false],
      ].map(([compare, write]) => rig.pipeline({ depth: { compare, write } }));
      const column = (i, pipeline, tint, z) => rig.draw(pipeline, tint, rectangle(i / 2 - 1, -1, i / 2 - 0.5, 1, z));
      const depth = { texture: rig.target(4, 1, { format: 'depth32float' }) };
      rig.render(4, 1, [rig.draw(solid, WHITE, rectangle(-1, -1, 1, 1, 0)), rig.draw(unwritten)], { depth });
      const pairs = [
        [solid, solid, 0.6],
        [solid, solid, 0.5],
        [unwritten, solid, 0.6],
        [solid, untested, 0.6],
      ];
      const draws = pairs.flatMap(([first, second, z], i) => [column(i, first, RED, 0.5), column(i, second, GREEN, z)]);
      return rig.letters(rig.render(4, 1, draws, { depth }));
    });
    expect(rows).toEqual(['RGGG']);
  });

  test('a slope bias pushes a triangle away by its depth slope', async () => {
    const rows = await on(lane, (rig) => {
      // Depth rises by 0.1 a pixel, from 0.25 to 0.55 at the centres. Twice that slope puts half of them past 0.6.
      const position = 'vec4(p.xy, 0.4 + 0.2 * p.x, 1.0)';
      const depth = { compare: 'less-equal', write: true };
      const slope = rig.draw(rig.pipeline({ position, depth: { ...depth, slopeBias: 2 } }), RED);
      const wall = rig.draw(rig.pipeline({ depth }), GREEN, rectangle(-1, -1, 1, 1, 0.6));
      const texture = rig.target(4, 1, { format: 'depth32float' });
      return rig.letters(rig.render(4, 1, [slope, wall], { depth: { texture } }));
    });
    expect(rows).toEqual(['RRGG']);
  });

  /** Covers the first pixel and the left half of the second, in front of a red that depth must hide. */
  const halfCovered = (rig, colorFormat, light, read) => {
    const samples = colorFormat === 'rgba16float' ? rig.backend.limits.floatSamples : 4;
    const pipeline = rig.pipeline({ colorFormat, samples, depth: { compare: 'less-equal', write: true } });
    const color = rig.target(2, 1, { format: colorFormat, samples });
    const resolve = samples > 1 ? rig.target(2, 1, { format: colorFormat }) : undefined;
    const draws = [[0, light, 0, 1], RED].map((tint, i) =>
      rig.draw(pipeline, tint, rectangle(-1, -1, 0.5, 1, 0.4 + i / 5)),
    );
    rig.submit(
      rig.pass(color, draws, { resolve, depth: { texture: rig.target(2, 1, { format: 'depth32float', samples }) } }),
    );
    return rig.bytes(
      read ? rig.render(2, 1, [rig.sampling(read, { texture: resolve ?? color, sampler: NEAREST })]) : resolve,
    );
  };

  test('four sRGB samples resolve in linear light', async () => {
    expect(await on(lane, halfCovered, 'rgba8unorm-srgb', 1)).toEqual(near([0, 255, 0, 255, 0, HALF_AS_SRGB, 0, 255]));
  });

  if (lane !== 'webgl2-minimum') {
    test('a half-float target keeps values above 1, with as many samples as the limits promise', async () => {
      const fifth = { wgsl: `${SAMPLE.wgsl} / 5`, glsl: `${SAMPLE.glsl} / 5.0` };
      const bytes = await on(lane, halfCovered, 'rgba16float', 4, fifth);
      expect(bytes.slice(0, 4)).toEqual(near([0, 204, 0, 51]));
      if (lane !== 'webgpu-compat') expect(bytes.slice(4)).toEqual(near([0, 102, 0, 51]));
    });
  }

  test('pixels are read as they were at the call, at any width', async () => {
    const rows = await on(lane, (rig) => {
      const target = rig.write(rig.target(67, 2), pixels(['R'.padEnd(67, 'G'), 'B'.padStart(67, 'W')]));
      const reading = rig.letters(target);
      rig.submit(rig.pass(target, []));
      rig.backend.release(target);
      return reading;
    });
    expect(rows).toEqual(['R'.padEnd(67, 'G'), 'B'.padStart(67, 'W')]);
  });
}
