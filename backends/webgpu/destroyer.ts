/**
 * Destroys a device as soon as that is safe. Firefox stops a page's animation frames if a device is destroyed while a
 * canvas is still waiting for its picture, so there the device first finishes its work.
 */
export class DeviceDestroyer {
  readonly #device: GPUDevice;
  #submits = 0;
  /** How many of the submits are known to be done. */
  #done = 0;

  constructor(device: GPUDevice) {
    this.#device = device;
  }

  noteSubmit(): void {
    this.#submits++;
  }

  /** Passes on a promise that settles only after all that has been submitted so far. */
  noteWait<Result>(wait: Promise<Result>): Promise<Result> {
    const submits = this.#submits;
    return wait.finally(() => {
      this.#done = Math.max(this.#done, submits);
    });
  }

  destroy(): void {
    const device = this.#device;
    const destroy = (): void => device.destroy();
    const mustWait = this.#done < this.#submits && navigator.userAgent.includes('Firefox/');
    if (mustWait) device.queue.onSubmittedWorkDone().then(destroy, destroy);
    else destroy();
  }
}
