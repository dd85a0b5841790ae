import type { WorkerMessage, WorkerReply } from './codec';

/**
 * A worker that runs one decoder, one task at a time. It is a classic script in a blob. No bundler has to know of that,
 * it has the page's origin wherever the library came from, and it needs no support for modules in workers.
 */
export class DecoderWorker<Request, Result> {
  readonly #worker: Worker;
  readonly #url: string;

  /** Throws where there are no workers, and in some browsers where the page forbids them. */
  constructor(script: string, name: string) {
    this.#url = URL.createObjectURL(new Blob([script], { type: 'text/javascript' }));
    try {
      this.#worker = new Worker(this.#url, { name });
    } catch (error) {
      URL.revokeObjectURL(this.#url);
      throw error;
    }
  }

  /** Rejects if the page forbids the worker, or the decoder can't start in it. */
  async start(wasm: string): Promise<void> {
    await this.#ask(wasm, []);
  }

  /** `bytes` may be a small part of a long buffer, all of which a message would copy. */
  async decode(bytes: Uint8Array, request: Request): Promise<Result> {
    const copy = new Uint8Array(bytes);
    return (await this.#ask({ bytes: copy, request }, [copy.buffer]))!;
  }

  /** Stops it at once. A promise that it has yet to settle never settles. */
  end(): void {
    this.#worker.terminate();
    URL.revokeObjectURL(this.#url);
  }

  #ask(message: WorkerMessage<Request>, transfer: Transferable[]): Promise<Result | undefined> {
    return new Promise((resolve, reject) => {
      this.#worker.onmessage = ({ data: { result, failure } }: MessageEvent<WorkerReply<Result>>) => {
        if (failure === undefined) resolve(result);
        else reject(new Error(failure));
      };
      this.#worker.onerror = (event) => {
        // The page would otherwise hear of it as an uncaught error.
        event.preventDefault();
        reject(new Error(event.message ?? 'The worker failed.'));
      };
      this.#worker.postMessage(message, transfer);
    });
  }
}
