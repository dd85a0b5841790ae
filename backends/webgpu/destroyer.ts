/** A hidden page has no animation frames, and shows no canvas either. */
const LONGEST_FRAME = 250;

/**
 * Destroys a device as soon as that is safe. Firefox stops a page's animation frames if a device is destroyed while a
 * canvas is still waiting for its picture. It asks for that picture only as it paints, so there the device lasts until
 * the page has been painted, and the work of that is done.
 */
export function destroyDevice(device: GPUDevice): void {
  const destroy = (): void => device.destroy();
  if (navigator.userAgent.includes('Firefox/')) finishPresenting(device).then(destroy, destroy);
  else destroy();
}

async function finishPresenting(device: GPUDevice): Promise<void> {
  await new Promise((resolve) => {
    requestAnimationFrame(() => requestAnimationFrame(resolve));
    setTimeout(resolve, LONGEST_FRAME);
  });
  await device.queue.onSubmittedWorkDone();
}
