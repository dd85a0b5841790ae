/**
 * A KTX2 image, from which each device gets a format that it has. A device asks for that during a frame, and can't wait
 * for a worker. So the formats that are expected are made while the image loads, and any other on the calling thread.
 */
import wasm from 'wasm:basis';
import script from 'worker:./basis-worker';
import type { Limits } from '../../backend/backend';
import { DiptychError } from '../../backend/error';
import type { CompressedFormat } from '../../backend/resources';
import type { EncodedImage } from '../../textures/content';
import type { LoadJob } from '../load-job';
import type { BasisRequest, Target } from './basis-codec';
import type { Codec, Decoded } from './codec';
import { DecoderPool } from './decoder-pool';

/** What is known, as an image loads, of how it will be drawn. */
export interface Ktx2Use {
  readonly name: string;
  readonly mipmaps: boolean;
  /** For each material that shows it, whether that one needs it premultiplied, which compressed texels can't be. */
  readonly premultiplied: readonly boolean[];
  /** Those of the devices that are running. */
  readonly limits: readonly Limits[];
}

/** Best first. ETC1S is a subset of ETC2, and UASTC of ASTC. */
const FOR_ETC1S = ['etc2-rgba8unorm', 'bc7-rgba-unorm', 'astc-4x4-unorm'] as const;
const FOR_UASTC = ['astc-4x4-unorm', 'bc7-rgba-unorm', 'etc2-rgba8unorm'] as const;
/** Nearly every phone has the first of each list, and nearly every other device the second. */
const LIKELY_FORMATS = 2;
const BLOCK_SIDE = 4;

/** Places in the file's header. */
const WIDTH_AT = 20;
const HEIGHT_AT = 24;
const LEVEL_COUNT_AT = 40;
const SUPERCOMPRESSION_AT = 44;
/** The supercompression that ETC1S data always has, and that UASTC data never does. */
const BASIS_LZ = 1;

const pool = new DecoderPool<BasisRequest, Decoded>('KTX2', script, wasm);

/** Rejects if the file is damaged. */
export async function readKtx2(bytes: Uint8Array, use: Ktx2Use, job: LoadJob): Promise<EncodedImage> {
  const image = new Ktx2Image(bytes, use);
  await image.prepare(use, job);
  return image;
}

class Ktx2Image implements EncodedImage {
  readonly width: number;
  readonly height: number;
  readonly #name: string;
  readonly #bytes: Uint8Array;
  readonly #levelCount: number;
  /** The formats that it can take, best first. */
  readonly #formats: readonly (Target & CompressedFormat)[];
  /** They are kept after their upload, for a device that takes over after a switch or a loss. */
  readonly #prepared = new Map<Target, Decoded>();
  /** Formats that were prepared with no device to ask. The first device that chooses one makes the others needless. */
  #guesses: readonly Target[] = [];
  #decodeHere!: Codec<BasisRequest, Decoded>;

  constructor(bytes: Uint8Array, { name, mipmaps }: Ktx2Use) {
    const header = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    const levelCount = header.getUint32(LEVEL_COUNT_AT, true) || 1;
    this.width = header.getUint32(WIDTH_AT, true);
    this.height = header.getUint32(HEIGHT_AT, true);
    this.#name = name;
    this.#bytes = bytes;
    this.#levelCount = mipmaps ? levelCount : 1;
    // Devices take only whole blocks, and can't draw mipmaps into a compressed texture.
    const hasWholeBlocks = this.width % BLOCK_SIDE === 0 && this.height % BLOCK_SIDE === 0;
    const formats = header.getUint32(SUPERCOMPRESSION_AT, true) === BASIS_LZ ? FOR_ETC1S : FOR_UASTC;
    this.#formats = hasWholeBlocks && (levelCount > 1 || !mipmaps) ? formats : [];
  }

  async prepare({ premultiplied, limits }: Ktx2Use, job: LoadJob): Promise<void> {
    const targets = new Set<Target>();
    if (premultiplied.includes(true) || !this.#formats.length) targets.add('plain');
    if (premultiplied.includes(false)) {
      if (!limits.length) this.#guesses = this.#formats.slice(0, LIKELY_FORMATS);
      for (const guess of this.#guesses) targets.add(guess);
      for (const { compressedFormats, maxTextureSize } of limits) {
        const fits = Math.max(this.width, this.height) <= maxTextureSize;
        targets.add(fits ? this.#choose(compressedFormats) : 'plain');
      }
    }
    const transcodings = [...targets].map(async (target) => {
      this.#prepared.set(target, await pool.decode(this.#bytes, this.#requestFor(target), job));
    });
    [this.#decodeHere] = await Promise.all([pool.onThisThread(job), ...transcodings]);
  }

  transcode(formats: readonly CompressedFormat[]): ReturnType<EncodedImage['transcode']> {
    const target = this.#choose(formats);
    if (formats.length) {
      for (const guess of this.#guesses) if (guess !== target) this.#prepared.delete(guess);
      this.#guesses = [];
    }
    const { arrays } = this.#prepared.get(target) ?? this.#transcodeHere(target);
    const levels = arrays.map((data, level) => {
      return { width: Math.max(this.width >> level, 1), height: Math.max(this.height >> level, 1), data };
    });
    return { format: target === 'plain' ? undefined : target, levels };
  }

  #choose(formats: readonly CompressedFormat[]): Target {
    return this.#formats.find((format) => formats.includes(format)) ?? 'plain';
  }

  #requestFor(target: Target): BasisRequest {
    return { target, levelCount: target === 'plain' ? 1 : this.#levelCount };
  }

  #transcodeHere(target: Target): Decoded {
    try {
      return this.#decodeHere(this.#bytes, this.#requestFor(target));
    } catch (cause) {
      const message = `Texture "${this.#name}": its KTX2 data is damaged. Encode the image again.`;
      throw new DiptychError('invalid-texture', message, { cause });
    }
  }
}
