import { ImageUtils, type Texture as GltfImage, type TextureInfo } from '@gltf-transform/core';
import type { Filter, Wrap } from '../backend/resources';
import { CONTENT } from '../textures/keys';
import { loadTexture } from '../textures/load-texture';
import { Texture, type TextureSettings } from '../textures/texture';
import { imageSize } from './image-size';
import { readKtx2 } from './ktx2';
import type { LoadJob } from './load-job';
import type { Bytes } from './source';

/** By OpenGL's numbers, which glTF uses. */
const NEAREST = 9728;
const WRAPS: Record<number, Wrap> = { 33071: 'clamp', 33648: 'mirror' };
const MIN_FILTERS: Record<number, [texels: Filter, levels?: Filter]> = {
  9728: ['nearest'],
  9729: ['linear'],
  9984: ['nearest', 'nearest'],
  9985: ['linear', 'nearest'],
  9986: ['nearest', 'linear'],
};

/** A texture as a material uses it, with the name of the material's property. */
export type TextureUse = [property: string, image: GltfImage, info: TextureInfo];

/** One texture for each pair of an image and a sampler that a file uses. */
export class TextureLibrary {
  readonly #byImage = new Map<GltfImage, Map<string, Texture>>();

  async load(uses: TextureUse[], job: LoadJob): Promise<void> {
    const samplers = new Map<GltfImage, Map<string, TextureSettings>>();
    for (const [, image, info] of uses) {
      const settings = settingsOf(info);
      samplers.set(image, (samplers.get(image) ?? new Map()).set(JSON.stringify(settings), settings));
    }
    // Every image is measured before any is decoded.
    for (const [image, { size }] of samplers) {
      job.claim(size * decodedBytes(image, job), `the image "${nameOf(image)}"`);
    }

    await Promise.all(
      [...samplers].map(async ([image, wanted]) => {
        const made = new Map<string, Texture>();
        this.#byImage.set(image, made);
        for (const [key, settings] of wanted) {
          made.set(key, job.own(await decode(image, settings, job), image.getExtras()));
        }
      }),
    );
  }

  get(image: GltfImage, info: TextureInfo): Texture {
    return this.#byImage.get(image)!.get(JSON.stringify(settingsOf(info)))!;
  }
}

function settingsOf(info: TextureInfo): TextureSettings {
  const [minFilter, mipFilter] = MIN_FILTERS[info.getMinFilter()!] ?? ['linear', 'linear'];
  return {
    filter: info.getMagFilter() === NEAREST ? 'nearest' : 'linear',
    minFilter,
    mipFilter,
    mipmaps: !!mipFilter,
    wrap: [WRAPS[info.getWrapS()] ?? 'repeat', WRAPS[info.getWrapT()] ?? 'repeat'],
  };
}

function nameOf(image: GltfImage): string {
  const uri = image.getURI();
  return (uri.startsWith('data:') ? '' : uri) || image.getName() || 'embedded image';
}

function decodedBytes(image: GltfImage, job: LoadJob): number {
  let cause;
  try {
    const size = imageSize(image.getImage()!);
    if (size) return 4 * size[0] * size[1];
  } catch (error) {
    cause = error;
  }
  throw badImage(image, job, cause);
}

async function decode(image: GltfImage, settings: TextureSettings, job: LoadJob): Promise<Texture> {
  const bytes = image.getImage() as Bytes;
  const named = { ...settings, name: image.getName() || nameOf(image) };
  if (ImageUtils.getMimeType(bytes) !== 'image/ktx2') {
    return loadTexture(new Blob([bytes]), named).catch((cause) => Promise.reject(badImage(image, job, cause)));
  }
  const encoded = await readKtx2(bytes, named, job);
  if (!encoded) throw badImage(image, job);
  return new Texture({ ...named, [CONTENT]: { width: encoded.width, height: encoded.height, encoded } });
}

function badImage(image: GltfImage, job: LoadJob, cause?: unknown): Error {
  const cure = 'Replace it with a whole PNG, JPEG, WebP, AVIF or Basis KTX2 file';
  return job.fault('invalid-texture', `the image "${nameOf(image)}" can't be decoded. ${cure}`, { cause });
}
