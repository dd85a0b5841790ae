/* global RED, rectangle, replacing, spy, start */

export function startUp(on) {
  /** Starts a backend with one fault planted. Returns its code, what it left, and whether the canvas is free. */
  const startWith = async (_, name, fault) => {
    const refuse = () => {
      throw new Error('Refused.');
    };
    const [adapters, contexts] = [GPUAdapter.prototype, GPUCanvasContext.prototype];
    const { requestDevice } = adapters;
    async function lostDevice(descriptor) {
      const device = await requestDevice.call(this, descriptor);
      device.destroy();
      return device;
    }
    const [object, properties] = {
      'insecure-context': [globalThis, { isSecureContext: false }],
      'no-webgpu': [navigator, { gpu: undefined }],
      'no-adapter': [navigator.gpu, { requestAdapter: async () => null }],
      'adapter-error': [navigator.gpu, { requestAdapter: async () => refuse() }],
      'no-device': [adapters, { requestDevice: async () => refuse() }],
      'device-lost': [adapters, { requestDevice: lostDevice }],
      'configure-failed': [contexts, { configure: refuse }],
      'no-webgl2': [HTMLCanvasElement.prototype, { getContext: () => null }],
    }[fault];
    const counts = spy();
    const canvas = document.createElement('canvas');
    const { code } = await replacing(object, properties, () => start(name, { canvas }).catch((error) => error));
    return { code, left: counts.live(), free: !!canvas.getContext('2d') };
  };

  test.each([
    ['webgpu', 'insecure-context'],
    ['webgpu', 'no-webgpu'],
    ['webgpu', 'no-adapter'],
    ['webgpu', 'adapter-error'],
    ['webgpu', 'no-device'],
    ['webgpu', 'device-lost'],
    ['webgpu', 'configure-failed'],
    ['webgl2', 'no-webgl2'],
  ])('%s rejects with %s, and leaves nothing', async (lane, code) => {
    expect(await on(lane, startWith, lane, code)).toEqual({ code, left: {}, free: code !== 'configure-failed' });
  });

  test('webgpu gives up on an abort at once, and destroys the device that comes late', async () => {
    const outcome = await on('webgpu', async () => {
      const { requestDevice } = GPUAdapter.prototype;
      const controller = new AbortController();
      const canvas = document.createElement('canvas');
      let deliver;
      function late(descriptor) {
        controller.abort('stop');
        return new Promise(
          (resolve) =>
            (deliver = () => requestDevice.call(this, descriptor).then((device) => (resolve(device), device.lost))),
        );
      }
      const starting = () => start('webgpu', { canvas, signal: controller.signal }).catch((error) => error);
      const reason = await replacing(GPUAdapter.prototype, { requestDevice: late }, starting);
      return [reason, (await deliver()).reason, !!canvas.getContext('2d')];
    });
    expect(outcome).toEqual(['stop', 'destroyed', true]);
  });

  test('webgl2 refuses a context that someone else made with antialiasing', async () => {
    const code = await on('webgl2', () => {
      const { canvas } = document.createElement('canvas').getContext('webgl2', { antialias: true });
      return start('webgl2', { canvas }).catch((error) => error.code);
    });
    expect(code).toBe('canvas-in-use');
  });

  test('webgl2 waits for a kept canvas to be restored, and the backend from before stays stopped', async () => {
    const outcome = await on('webgl2', async () => {
      const options = { canvas: document.createElement('canvas'), keepCanvas: true };
      const old = await start('webgl2', options);
      const stale = old.render(1, 1, [old.draw(old.pipeline())]);
      const restore = spy().lose();
      await old.backend.lost;
      const starting = start('webgl2', options);
      setTimeout(restore);
      const rig = await starting;
      old.submit(old.pass(stale, []));
      old.backend.dispose();
      return [
        await rig.letters(rig.render(1, 2, [rig.draw(rig.pipeline(), RED, rectangle(-1, 0))])),
        await rig.backend.finish(),
      ];
    });
    expect(outcome).toEqual([['R', '.'], []]);
  });
}
