/* global RED, Rig, letters, pixels, spy, start */
import { near } from './expected.js';

export function canvas(on, lane) {
  /** Presents each frame in turn, and returns what the canvas shows over blue. */
  const show = async (_, name, options, frames) => {
    const canvas = options.offscreen ? new OffscreenCanvas(9, 9) : document.createElement('canvas');
    const rig = new Rig(await start(name, { canvas, ...options }));
    for (const frame of frames) {
      const source = frame.data ? { ...frame, data: Uint8Array.from(frame.data) } : pixels(frame);
      rig.backend.present(rig.write(rig.target(source.width, source.height), source));
    }
    const page = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
    page.fillStyle = '#00f';
    page.fillRect(0, 0, canvas.width, canvas.height);
    page.drawImage(canvas, 0, 0);
    const seen = page.getImageData(0, 0, canvas.width, canvas.height);
    const errors = await rig.backend.finish();
    rig.backend.dispose();
    return { rows: letters(seen), bytes: [...seen.data], errors };
  };

  test.each([false, true])('takes the size of each frame, and shows it upright (offscreen: %s)', async (offscreen) => {
    const shown = await on(lane, show, lane, { offscreen }, [['W'], ['RGW', 'B.R']]);
    expect(shown).toMatchObject({ rows: ['RGW', 'B.R'], errors: [] });
  });

  test.each([
    [{ alpha: true }, [128, 0, 127, 255]],
    [{ alpha: false, keepCanvas: true }, [128, 0, 0, 255]],
  ])('shows the page through only when asked: %j', async (options, bytes) => {
    const shown = await on(lane, show, lane, options, [{ width: 1, height: 1, data: [128, 0, 0, 128] }]);
    expect(shown.bytes).toEqual(near(bytes));
  });

  test('a kept canvas serves a new backend, which the end of the old one does not harm', async () => {
    const body = async (_, name) => {
      const options = { canvas: document.createElement('canvas'), keepCanvas: true };
      const [old, rig] = [await start(name, options), new Rig(await start(name, options))];
      const frame = rig.render(1, 1, [rig.draw(rig.pipeline(), RED)]);
      old.dispose();
      rig.backend.present(frame);
      const page = new OffscreenCanvas(1, 1).getContext('2d');
      page.drawImage(options.canvas, 0, 0);
      const errors = await rig.backend.finish();
      rig.backend.dispose();
      return [letters(page.getImageData(0, 0, 1, 1)), errors];
    };
    expect(await on(lane, body, lane)).toEqual([['R'], []]);
  });

  test('one that has a 2D context is refused as canvas-in-use, and nothing is left', async () => {
    const body = async (_, name) => {
      const counts = spy();
      const { canvas } = document.createElement('canvas').getContext('2d');
      const code = await start(name, { canvas }).catch((error) => error.code);
      return [code, counts.live()];
    };
    expect(await on(lane, body, lane)).toEqual(['canvas-in-use', {}]);
  });

  test('an aborted start rejects with the reason, and leaves the canvas free', async () => {
    const body = async (_, name) => {
      const canvas = document.createElement('canvas');
      const reason = await start(name, { canvas, signal: AbortSignal.abort('stop') }).catch((error) => error);
      return [reason, !!canvas.getContext('2d')];
    };
    expect(await on(lane, body, lane)).toEqual(['stop', true]);
  });
}
