import { ImageUtils } from '@gltf-transform/core';
import type { Material as GltfMaterial, Texture as GltfImage, TextureInfo } from '@gltf-transform/core';
import type { Filter, Wrap } from '../backend/resources';
import { runningLimits } from '../gpu/texture-copy';
import { CONTENT } from '../textures/keys';
import { loadTexture } from '../textures/load-texture';
import { Texture, type TextureSettings } from '../textures/texture';
import { downloadDecoder, isDecoderFailure } from './decoders';
import { imageSize } from './image-size';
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

/** A material, with the textures that it shows. */
export interface MaterialUses {
  readonly material: GltfMaterial;
  readonly uses: readonly TextureUse[];
}

/** A texture that is to be made. */
interface Wanted {
  readonly settings: TextureSettings;
  /** For each use, whether it is the colour of a material that blends, which a device holds premultiplied. */
  readonly premultiplied: boolean[];
}

/** One texture for each pair of an image and a sampler that a file uses. */
export class TextureLibrary {
  readonly #byImage = new Map<GltfImage, Map<string, Texture>>();

  async load(materials: readonly MaterialUses[], job: LoadJob): Promise<void> {
    const byImage = new Map<GltfImage, Map<string, Wanted>>();
    for (const { material, uses } of materials) {
      for (const [property, image, info] of uses) {
        const settings = settingsOf(info);
        const key = JSON.stringify(settings);
        const samplers = byImage.get(image) ?? new Map<string, Wanted>();
        const wanted = samplers.get(key) ?? { settings, premultiplied: [] };
        wanted.premultiplied.push(property === 'texture' && material.getAlphaMode() === 'BLEND');
        byImage.set(image, samplers.set(key, wanted));
      }
    }
    // Every image is measured before any is decoded.
    for (const [image, { size }] of byImage) {
      job.claim(size * decodedBytes(image, job), `the image "${nameOf(image)}"`);
    }

    await Promise.all(
      [...byImage].map(async ([image, samplers]) => {
        const made = new Map<string, Texture>();
        this.#byImage.set(image, made);
        for (const [key, wanted] of samplers) {
          // Starting to decode an image copies its bytes, so each starts in a task of its own.
          await job.pause(0);
          made.set(key, job.own(await decode(image, wanted, job), image.getExtras()));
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

async function decode(image: GltfImage, { settings, premultiplied }: Wanted, job: LoadJob): Promise<Texture> {
  const bytes = image.getImage() as Bytes;
  const name = image.getName() || nameOf(image);
  const isKtx2 = ImageUtils.getMimeType(bytes) === 'image/ktx2';
  try {
    if (!isKtx2) return await loadTexture(new Blob([bytes]), { ...settings, name });
    const { readKtx2 } = await downloadDecoder('KTX2', job, import('./decoding/ktx2'));
    const use = { name, mipmaps: !!settings.mipmaps, premultiplied, limits: [...runningLimits] };
    const encoded = await readKtx2(bytes, use, job);
    return new Texture({ ...settings, name, [CONTENT]: { width: encoded.width, height: encoded.height, encoded } });
  } catch (cause) {
    throw isDecoderFailure(cause) ? cause : badImage(image, job, cause);
  }
}

function badImage(image: GltfImage, job: LoadJob, cause?: unknown): Error {
  const cure = 'Replace it with a whole PNG, JPEG, WebP, AVIF or Basis KTX2 file';
  return job.fault('invalid-texture', `the image "${nameOf(image)}" can't be decoded. ${cure}`, { cause });
}
