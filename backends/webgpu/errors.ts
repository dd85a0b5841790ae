import type { AllocationFailure, BackendOptions } from '../../src/backend';

/** A fault that repeats every frame must not fill memory in an app that never calls `finish`. */
const MAX_ERRORS = 32;

/** Collects the device's errors, and tells which allocations failed. */
export class ErrorLog {
  /** How many allocations may yet turn out to have failed. */
  unchecked = 0;
  readonly #device: GPUDevice;
  readonly #running: () => boolean;
  readonly #onFailure: BackendOptions['onAllocationFailure'];
  readonly #errors: string[] = [];
  /** The error scopes that have not answered yet. */
  readonly #pending = new Set<Promise<unknown>>();

  constructor(device: GPUDevice, running: () => boolean, { onAllocationFailure }: BackendOptions) {
    this.#device = device;
    this.#running = running;
    this.#onFailure = onAllocationFailure;
    device.addEventListener('uncapturederror', (event) => this.#report(event.error));
  }

  watch<Resource extends AllocationFailure['resource']>(allocate: () => Resource, label: string): Resource {
    this.#device.pushErrorScope('out-of-memory');
    const resource = allocate();
    this.unchecked++;
    void this.#popScope(() => this.#running() && this.#onFailure?.({ resource, label })).then(() => this.unchecked--);
    return resource;
  }

  /** Runs `work`, and reports its validation error only if none of the pipelines that are `compiling` fails. */
  excuseFailedPipelines(work: () => void, compiling: Iterable<Promise<unknown>>): void {
    const failures = Promise.all(compiling);
    this.#device.pushErrorScope('validation');
    work();
    void this.#popScope(async (error) => {
      if (!(await failures).some(Boolean)) this.#report(error);
    });
  }

  /** Waits for the work submitted so far, and returns the errors since the last call. */
  async take(): Promise<string[]> {
    await Promise.allSettled([this.#device.queue.onSubmittedWorkDone(), ...this.#pending]);
    return this.#errors.splice(0);
  }

  #popScope(onError: (error: GPUError) => unknown): Promise<unknown> {
    const answered = this.#device
      .popErrorScope()
      // This rejects only when the device has gone, which `lost` reports.
      .catch(() => null)
      .then((error) => error && onError(error))
      .finally(() => this.#pending.delete(answered));
    this.#pending.add(answered);
    return answered;
  }

  #report(error: GPUError): void {
    // Firefox goes on reporting errors for a device that has gone.
    if (this.#running() && this.#errors.length < MAX_ERRORS) this.#errors.push(error.message);
  }
}
