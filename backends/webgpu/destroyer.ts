/** In milliseconds. A hidden page has no animation frames, and shows no canvas either. */
const WAIT_WHILE_HIDDEN = 250;
/** A visible page may be slow to paint. One in a frame that is out of sight never does. */
const WAIT_WHILE_VISIBLE = 10_000;

/**
 * Destroys a device as soon as that is safe. Firefox stops a page's animation frames if a device is destroyed while a
 * canvas is still waiting for its picture. It asks for that picture only as it paints, so there the device lasts until
 * the page has been painted, and the work of that is done.
 */
export function destroyDevice(device: GPUDevice): void {
  const destroy = (): void => device.destroy();
  if (globalThis.navigator?.userAgent.includes('Firefox/')) finishPresenting(device).then(destroy, destroy);
  else destroy();
}

async function finishPresenting(device: GPUDevice): Promise<void> {
  await new Promise((resolve) => {
    requestAnimationFrame(() => requestAnimationFrame(resolve));
    setTimeout(resolve, globalThis.document?.hidden ? WAIT_WHILE_HIDDEN : WAIT_WHILE_VISIBLE);
  });
  await device.queue.onSubmittedWorkDone();
}
