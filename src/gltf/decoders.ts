/** The Draco, Basis and meshopt decoders on the calling thread. Each is downloaded when a file first needs it. */
// eslint-disable-next-line @typescript-eslint/triple-slash-reference -- No import can reach ambient declarations.
/// <reference path="./decoding/modules.d.ts" />
import { throwIfAborted } from '../backend/abort';
import type { LoadJob } from './load-job';

type Start = (wasm: string) => Promise<unknown>;

/** Each downloads a decoder, and gives the function that starts it. */
const DOWNLOADS = {
  async meshopt() {
    const { MeshoptDecoder } = await import('meshoptimizer/decoder');
    return async () => {
      if (!MeshoptDecoder.supported) throw new Error('WebAssembly is not available');
      await MeshoptDecoder.ready;
      return MeshoptDecoder;
    };
  },
  Draco: async () => (await import('./decoding/draco-codec')).startDraco,
  KTX2: async () => (await import('./decoding/basis-codec')).startBasis,
} satisfies Record<string, () => Promise<Start>>;

type DecoderName = keyof typeof DOWNLOADS;

/** A decoder compiles up to a megabyte of WebAssembly and keeps its own heap, so all loads share one of each. */
const instances = new Map<DecoderName, Promise<unknown>>();

/** The running decoder. After a failure, the next call tries again. Only meshopt holds its own WebAssembly. */
export async function startDecoder(name: DecoderName, job: LoadJob, wasm = ''): Promise<unknown> {
  const start = await downloadDecoder<Start>(name, job, DOWNLOADS[name]());
  throwIfAborted(job.signal);
  try {
    if (!instances.has(name)) instances.set(name, start(wasm));
    return await instances.get(name);
  } catch (cause) {
    instances.delete(name);
    throw job.fault('decoder-failed', `the ${name} decoder downloaded, but didn't start (${cause})`, { cause });
  }
}

/** Waits for the import of any part of a decoder, and explains its failure. */
export function downloadDecoder<Part>(name: DecoderName, job: LoadJob, part: Promise<Part>): Promise<Part> {
  return part.catch((cause) => {
    const advice = "Check the network, and that the page's content security policy allows the script";
    throw job.fault('decoder-failed', `the ${name} decoder didn't download (${cause}). ${advice}`, { cause });
  });
}

/** Whether an error from decoding is the decoder's failure to run, and so says nothing about the data. */
export function isDecoderFailure(error: unknown): boolean {
  return ['decoder-failed', 'missing-package'].includes((error as { code: string })?.code);
}
