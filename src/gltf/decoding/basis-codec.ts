import startModule from 'emscripten:basis';
import type { Codec, Decoded } from './codec';

/** The transcoder's numbers for its targets. */
const TARGETS = { 'etc2-rgba8unorm': 1, 'bc7-rgba-unorm': 6, 'astc-4x4-unorm': 10, plain: 13 };
export type Target = keyof typeof TARGETS;

/** The result has an array for each level, from the largest down. */
export interface BasisRequest {
  readonly target: Target;
  readonly levelCount: number;
}

/** The part of Basis Universal's transcoder that is used here. */
interface Basis {
  initializeBasis(): void;
  KTX2File: new (bytes: Uint8Array) => Ktx2File;
}

interface Ktx2File {
  isValid(): boolean;
  isHDR(): boolean;
  startTranscoding(): number;
  getImageTranscodedSizeInBytes(level: number, layer: number, face: number, target: number): number;
  transcodeImage(
    out: Uint8Array,
    level: number,
    layer: number,
    face: number,
    target: number,
    ...channels: number[]
  ): number;
  close(): void;
  delete(): void;
}

export async function startBasis(wasm: string): Promise<Codec<BasisRequest, Decoded>> {
  const basis = (await startModule(wasm)) as Basis;
  return (bytes, { target, levelCount }) => {
    // Only the first call does anything. It builds tables, which a thread that never transcodes has no use for.
    basis.initializeBasis();
    const file = new basis.KTX2File(bytes);
    try {
      if (!file.isValid() || file.isHDR() || !file.startTranscoding()) throw new Error('It is not 8-bit Basis data.');
      return { arrays: Array.from({ length: levelCount }, (_, level) => readLevel(file, level, TARGETS[target])) };
    } finally {
      // The file was copied into the transcoder's WebAssembly memory, so it must be freed by hand.
      file.close();
      file.delete();
    }
  };
}

function readLevel(file: Ktx2File, level: number, target: number): Uint8Array<ArrayBuffer> {
  const data = new Uint8Array(file.getImageTranscodedSizeInBytes(level, 0, 0, target));
  if (!file.transcodeImage(data, level, 0, 0, target, 0, -1, -1)) throw new Error(`Its level ${level} is damaged.`);
  return data;
}
