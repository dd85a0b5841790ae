import { SIZE } from '../scenes/setting.js';

/**
 * Gives an engine somewhere to draw, and notes the last context and device that it asks for. Every engine is then
 * waited for in the same way, and none can fall back to the other API unseen.
 */
export function createHost(api, size = SIZE) {
  const container = document.body.appendChild(document.createElement('div'));
  container.style.cssText = `width: ${size}px; height: ${size}px; background: #000`;
  const pixel = new Uint8Array(4);
  let gl, device;

  for (const { prototype } of [HTMLCanvasElement, OffscreenCanvas]) {
    const { getContext } = prototype;
    prototype.getContext = function (type, options) {
      const context = getContext.call(this, type, options);
      if (type === 'webgl2') gl = context;
      return context;
    };
  }
  const { requestDevice } = GPUAdapter.prototype;
  GPUAdapter.prototype.requestDevice = async function (descriptor) {
    return (device = await requestDevice.call(this, descriptor));
  };

  function finish() {
    if (!(api === 'webgpu' ? device : gl)) throw new Error(`The engine did not start ${api}.`);
    if (api === 'webgpu') return device.queue.onSubmittedWorkDone();
    // `gl.finish()` does not wait in Chromium, but reading a pixel does.
    const bound = gl.getParameter(gl.READ_FRAMEBUFFER_BINDING);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, bound);
  }

  return { container, api, size, finish };
}
