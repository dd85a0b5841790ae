import type { Canvas, DiptychError } from 'diptych/backend';
import { webgl2Of } from '../api-calls';
import { fields, rule } from '../check';
import { expectEqual, expectNear } from '../expect';
import { BLUE, column, GREEN, letters, rectangle, RED, TRANSPARENT, WHITE } from '../pictures';
import type { Rig } from '../rig';

const newCanvas = (): HTMLCanvasElement => document.createElement('canvas');

/** What a canvas shows over a blue page. It must be called in the task that drew. */
function overBlue(canvas: Canvas): ImageData {
  const { width, height } = canvas;
  const page = Object.assign(newCanvas(), { width, height }).getContext('2d')!;
  page.fillStyle = '#00f';
  page.fillRect(0, 0, width, height);
  page.drawImage(canvas, 0, 0);
  return page.getImageData(0, 0, width, height);
}

function expectShown(canvas: Canvas, rows: string[], what: string): void {
  expectEqual(letters(overBlue(canvas)), rows, what);
}

/** The backend's own canvas, and then one that it didn't start on. */
function canvases(rig: Rig): [what: string, canvas: Canvas][] {
  return [['its own canvas', rig.canvas], ['another canvas', newCanvas()]];
}

export const surfaces = [
  rule('a-surface-is-upright-and-follows-the-size-of-its-canvas', async (rig) => {
    const topLeft = rig.draw(rig.pipeline({ colorFormats: ['canvas'], cull: 'back' }), RED, rectangle(-1, 0, 0, 1));
    for (const [what, canvas] of canvases(rig)) {
      const surface = rig.surface(canvas, 4, 4);
      rig.submit(rig.pass(surface, [topLeft]));
      expectShown(canvas, ['RR..', 'RR..', '....', '....'], what);
      Object.assign(canvas, { width: 2, height: 2 });
      rig.submit(rig.pass(surface, [topLeft]));
      expectShown(canvas, ['R.', '..'], `${what}, made smaller`);
    }
  }),

  rule('a-surface-takes-several-passes-with-viewports-and-scissors', async (rig) => {
    const pipeline = rig.pipeline({ colorFormats: ['canvas'] });
    const [red, green] = [RED, GREEN].map((tint) => [rig.draw(pipeline, tint)]);
    for (const [what, canvas] of canvases(rig)) {
      const target = rig.surface(canvas, 3, 3);
      rig.submit(
        rig.pass(target, red, { viewport: { x: 1, y: 0, width: 2, height: 1 } }),
        rig.pass(rig.target(1, 1), []),
        rig.pass(target, green, { colors: [{ target }], scissor: { x: 0, y: 2, width: 1, height: 1 } }),
      );
      expectShown(canvas, ['.RR', '...', 'G..'], what);
    }
  }),

  rule('other-surfaces-leave-its-own-canvas-alone-unless-it-reports-copiesToSurfaces', async (rig) => {
    const pipeline = rig.pipeline({ colorFormats: ['canvas'] });
    rig.submit(rig.pass(rig.surface(rig.canvas, 1, 1), [rig.draw(pipeline, RED)]));
    const other = newCanvas();
    rig.submit(rig.pass(rig.surface(other, 2, 1), [rig.draw(pipeline, GREEN)]));
    expectShown(other, ['GG'], 'the other canvas');
    if (!rig.backend.copiesToSurfaces) expectShown(rig.canvas, ['R'], 'its own canvas');
  }),

  fields('SurfaceDescriptor', ['canvas'], async (rig) => {
    const pipeline = rig.pipeline({ colorFormats: ['canvas'] });
    const [wide, tall, idle] = [newCanvas(), newCanvas(), newCanvas()];
    const pass = (canvas: Canvas, width: number, height: number, tint: number[]) =>
      rig.pass(rig.surface(canvas, width, height), [rig.draw(pipeline, tint, rectangle(-1, 0, 0, 1))]);
    rig.submit(pass(idle, 2, 2, WHITE));
    rig.submit(pass(wide, 4, 2, RED), pass(tall, 2, 4, GREEN));
    expectShown(wide, ['RR..', '....'], 'the first canvas of a submit');
    expectShown(tall, ['G.', 'G.', '..', '..'], 'the second');
    expectShown(idle, ['W.', '..'], 'the canvas of an earlier submit');
  }),

  fields('SurfaceDescriptor', ['alpha'], async (rig) => {
    const halfRed = rig.draw(rig.pipeline({ colorFormats: ['canvas'] }), [0.5, 0, 0, 0.5], column(0, 2));
    const expected = { transparent: [128, 0, 127, 255, 0, 0, 255, 255], opaque: [128, 0, 0, 255, 0, 0, 0, 255] };
    for (const [what, canvas] of canvases(rig)) {
      for (const kind of ['opaque', 'transparent'] as const) {
        const target = rig.surface(canvas, 2, 1, kind === 'transparent');
        rig.drawTo([{ target, clear: BLUE }], []);
        rig.drawTo([{ target, clear: TRANSPARENT }], [halfRed]);
        expectNear(overBlue(canvas).data, expected[kind], `${what}, ${kind}`);
        rig.release(target);
      }
    }
  }),

  fields('BackendOptions', ['canvas'], async (rig) => {
    const { canvas } = newCanvas().getContext('2d')!;
    const code = await rig.another({ canvas }).then(() => 'no error', (error: DiptychError) => error.code);
    expectEqual(code, 'canvas-in-use', 'starting on a canvas that has a 2D context');
  }),

  fields('BackendOptions', ['keepCanvas'], async (rig) => {
    const options = { canvas: newCanvas(), keepCanvas: true };
    const old = await rig.another(options);
    old.surface(options.canvas, 1, 1);
    const next = await rig.another(options);
    const surface = next.surface(options.canvas, 1, 1);
    old.releaseAll();
    old.backend.dispose();
    next.submit(next.pass(surface, [next.draw(next.pipeline({ colorFormats: ['canvas'] }), RED)]));
    expectShown(options.canvas, ['R'], 'a canvas that a new backend has taken over');
    // A kept canvas's context outlives its backends, and browsers allow only a few.
    expectEqual(await next.backend.finish(), [], 'the API errors');
    webgl2Of(next)?.getExtension('WEBGL_lose_context')?.loseContext();
  }),

  fields('BackendOptions', ['signal'], async (rig) => {
    const canvas = newCanvas();
    const controller = new AbortController();
    controller.abort();
    const starting = rig.another({ canvas, signal: controller.signal });
    const name = await starting.then(() => 'no error', (error: Error) => error.name);
    expectEqual(name, 'AbortError', 'an aborted start');
    expectEqual(!!canvas.getContext('2d'), true, 'whether the canvas is still free');
  }),
];
