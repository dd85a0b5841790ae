import { DiptychError } from '../backend/error';
import type { CompressedFormat, Pixels } from '../backend/resources';
import type { EncodedImage } from '../textures/content';
import type { TextureSettings } from '../textures/texture';
import { startDecoder } from './decoders';
import type { LoadJob } from './load-job';

/** The part of Basis Universal's transcoder that is used here. */
interface Basis {
  initializeBasis(): void;
  KTX2File: new (bytes: Uint8Array) => Ktx2File;
}

interface Ktx2File {
  isValid(): boolean;
  isHDR(): boolean;
  isETC1S(): boolean;
  getWidth(): number;
  getHeight(): number;
  getLevels(): number;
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

/** The transcoder's numbers for its targets. */
const TARGETS = { 'etc2-rgba8unorm': 1, 'bc7-rgba-unorm': 6, 'astc-4x4-unorm': 10, plain: 13 };
type Target = keyof typeof TARGETS;

/** Best first. ETC1S is a subset of ETC2, and UASTC of ASTC. */
const FOR_ETC1S = ['etc2-rgba8unorm', 'bc7-rgba-unorm', 'astc-4x4-unorm'] as const;
const FOR_UASTC = ['astc-4x4-unorm', 'bc7-rgba-unorm', 'etc2-rgba8unorm'] as const;
const BLOCK_SIDE = 4;

/** Keeps the file's own bytes, so that each device gets a format that it has. Gives nothing for an invalid file. */
export async function readKtx2(
  bytes: Uint8Array,
  settings: TextureSettings,
  job: LoadJob,
): Promise<EncodedImage | undefined> {
  const basis = (await startDecoder('KTX2', job)) as Basis;
  basis.initializeBasis();
  const header = withFile(basis, bytes, (file) => {
    if (!file.isValid() || file.isHDR() || !file.startTranscoding()) return undefined;
    return { width: file.getWidth(), height: file.getHeight(), levels: file.getLevels(), isEtc1s: file.isETC1S() };
  });
  return header && encodedImage(basis, bytes, header, settings);
}

function encodedImage(
  basis: Basis,
  bytes: Uint8Array,
  { width, height, levels, isEtc1s }: { width: number; height: number; levels: number; isEtc1s: boolean },
  { name, mipmaps }: TextureSettings,
): EncodedImage {
  // Devices take only whole blocks, and can't draw mipmaps into a compressed texture.
  const canStayCompressed = width % BLOCK_SIDE === 0 && height % BLOCK_SIDE === 0 && (levels > 1 || !mipmaps);

  const readLevel = (file: Ktx2File, level: number, target: Target): Pixels<Uint8Array> => {
    const data = new Uint8Array(file.getImageTranscodedSizeInBytes(level, 0, 0, TARGETS[target]));
    if (!file.transcodeImage(data, level, 0, 0, TARGETS[target], 0, -1, -1)) {
      throw new DiptychError('invalid-texture', `Texture "${name}": its KTX2 data is damaged. Encode the image again.`);
    }
    return { width: Math.max(width >> level, 1), height: Math.max(height >> level, 1), data };
  };

  const transcode = (formats: readonly CompressedFormat[]): ReturnType<EncodedImage['transcode']> => {
    const format = (isEtc1s ? FOR_ETC1S : FOR_UASTC).find((each) => canStayCompressed && formats.includes(each));
    return withFile(basis, bytes, (file) => {
      file.startTranscoding();
      const length = format && mipmaps ? levels : 1;
      return { format, levels: Array.from({ length }, (_, level) => readLevel(file, level, format ?? 'plain')) };
    });
  };
  return { width, height, transcode };
}

/** The file is copied into the transcoder's WebAssembly memory, so it must be freed by hand. */
function withFile<T>(basis: Basis, bytes: Uint8Array, use: (file: Ktx2File) => T): T {
  const file = new basis.KTX2File(bytes);
  try {
    return use(file);
  } finally {
    file.close();
    file.delete();
  }
}
