/* global BLUE, RED, WHITE, rectangle */
import { near } from './expected.js';

export function coordinates(on, lane) {
  test('the top of clip space is row 0', async () => {
    const rows = await on(lane, (rig) =>
      rig.letters(rig.render(2, 2, [rig.draw(rig.pipeline(), RED, rectangle(-1, 0, 0, 1))])),
    );
    expect(rows).toEqual(['R.', '..']);
  });

  test('fragment coordinates and derivatives run down from the top left', async () => {
    const bytes = await on(lane, (rig) => {
      const color = {
        wgsl: 'vec4(pixel.xy / 2.5, dpdy(uv.y) * 2, 1)',
        glsl: 'vec4(pixel.xy / 2.5, dFdy(uv.y) * 2.0, 1)',
      };
      return rig.bytes(rig.render(1, 2, [rig.draw(rig.pipeline({ color }))]));
    });
    expect(bytes).toEqual(near([51, 51, 255, 255, 51, 153, 255, 255]));
  });

  test('depth is clipped to 0..1, and reaches the fragment unchanged', async () => {
    const bytes = await on(lane, (rig) => {
      const pipeline = rig.pipeline({ color: 'vec4(pixel.z, 1.0, 0.0, 1.0)' });
      const strip = (z, i) => rig.draw(pipeline, WHITE, rectangle(i / 2 - 1, -1, i / 2 - 0.5, 1, z));
      return rig.bytes(rig.render(4, 1, [-0.1, 0.2, 0.8, 1.1].map(strip)));
    });
    expect(bytes).toEqual(near([0, 0, 0, 255, 51, 255, 0, 255, 204, 255, 0, 255, 0, 0, 0, 255]));
  });

  test('a viewport counts from the top left, while a clear fills all', async () => {
    const rows = await on(lane, (rig) => {
      const pass = { clearColor: BLUE, viewport: { x: 1, y: 0, width: 2, height: 1 } };
      return rig.letters(rig.render(4, 3, [rig.draw(rig.pipeline(), RED, rectangle(-3, -3, 3, 3))], pass));
    });
    expect(rows).toEqual(['BRRB', 'BBBB', 'BBBB']);
  });

  test.each([
    ['back', 'ccw', 'G.'],
    ['back', 'cw', '.G'],
    ['none', 'ccw', 'GR'],
    ['none', 'cw', 'RG'],
  ])('culling %s with %s fronts shows %s', async (cull, frontFace, row) => {
    const body = (rig, state) => {
      const pipeline = rig.pipeline({
        ...state,
        color: { wgsl: 'vec4(f32(!front), f32(front), 0, 1)', glsl: 'vec4(!front, front, 0, 1)' },
      });
      const counterClockwiseThenClockwise = [...rectangle(-1, -1, 0, 1), ...rectangle(1, -1, 0, 1)];
      return rig.letters(rig.render(2, 1, [rig.draw(pipeline, WHITE, counterClockwiseThenClockwise)]));
    };
    expect(await on(lane, body, { cull, frontFace })).toEqual([row]);
  });
}
