import { throwIfAborted, unlessAborted } from '../../backend/abort';
import { startDecoder } from '../decoders';
import type { LoadJob } from '../load-job';
import { nextTask } from '../next-task';
import type { Codec, Decoded } from './codec';
import { DecoderWorker } from './decoder-worker';

/** Each worker compiles the decoder and keeps a heap of its own. */
const MOST_WORKERS = 4;
/** In milliseconds. Models are often loaded one after another, and a worker takes a while to start. */
const LONGEST_IDLE = 2000;

/** Runs one decoder's tasks for all loads: in workers, or on the calling thread where none can start. */
export class DecoderPool<Request, Result extends Decoded> {
  readonly #name: 'Draco' | 'KTX2';
  readonly #script: string;
  readonly #wasm: string;
  /** Each with the timer that will end it. */
  readonly #idle: { worker: DecoderWorker<Request, Result>; timer: ReturnType<typeof setTimeout> }[] = [];
  /** Each lets one waiting task run. */
  readonly #queue: (() => void)[] = [];
  #running = 0;
  /** A page reports each refusal as a violation of its policy, so there is no second try. */
  #hasWorkers = typeof Worker === 'function';

  constructor(name: 'Draco' | 'KTX2', script: string, wasm: string) {
    this.#name = name;
    this.#script = script;
    this.#wasm = wasm;
  }

  /** When the job aborts, a task that waits is dropped, and one that runs ends with its worker. */
  async decode(bytes: Uint8Array, request: Request, job: LoadJob): Promise<Result> {
    if (this.#running < MOST_WORKERS) this.#running++;
    else await new Promise<void>((resolve) => this.#queue.push(resolve));
    try {
      throwIfAborted(job.signal);
      const worker = this.#takeIdle() ?? (await this.#startWorker(job.signal));
      if (worker) return await this.#decodeIn(worker, bytes, request, job.signal);
      const decode = await this.onThisThread(job);
      await nextTask();
      throwIfAborted(job.signal);
      return decode(bytes, request);
    } finally {
      const next = this.#queue.shift();
      if (next) next();
      else this.#running--;
    }
  }

  async onThisThread(job: LoadJob): Promise<Codec<Request, Result>> {
    return (await startDecoder(this.#name, job, this.#wasm)) as Codec<Request, Result>;
  }

  #takeIdle(): DecoderWorker<Request, Result> | undefined {
    const idle = this.#idle.pop();
    clearTimeout(idle?.timer);
    return idle?.worker;
  }

  /** Gives nothing on any failure. If the decoder is at fault, it fails on the calling thread too, and says why. */
  async #startWorker(signal: AbortSignal): Promise<DecoderWorker<Request, Result> | undefined> {
    if (!this.#hasWorkers) return undefined;
    let worker;
    try {
      worker = new DecoderWorker<Request, Result>(this.#script, `Diptych ${this.#name} decoder`);
      await unlessAborted(worker.start(this.#wasm), signal);
      return worker;
    } catch {
      worker?.end();
      throwIfAborted(signal);
      this.#hasWorkers = false;
      return undefined;
    }
  }

  async #decodeIn(
    worker: DecoderWorker<Request, Result>,
    bytes: Uint8Array,
    request: Request,
    signal: AbortSignal,
  ): Promise<Result> {
    try {
      const result = await unlessAborted(worker.decode(bytes, request), signal);
      // The timers run out in the order of the list, so the first is the one whose time has come.
      this.#idle.push({ worker, timer: setTimeout(() => this.#idle.shift()!.worker.end(), LONGEST_IDLE) });
      return result;
    } catch (error) {
      // It is still busy, or has met damaged data and may have a corrupt heap.
      worker.end();
      throw error;
    }
  }
}
