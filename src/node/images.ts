import type { Pixels } from '../backend/resources';
import type { Picture } from '../frame/picture';
import { checkInteger, invalid } from '../math/checks';
import { MAX_TEXTURE_SIDE } from '../textures/content';
import { importPeer } from './peers';

async function loadSharp(purpose: string): Promise<typeof import('sharp').default> {
  return (await importPeer('sharp', purpose, import('sharp'))).default;
}

/** Gives the texels that a browser would: as the file stores them, with no colour profile, and a JPEG upright. */
export async function decodeImage(file: Uint8Array): Promise<Pixels<Uint8Array>> {
  const sharp = await loadSharp('Decoding an image');
  const isJpeg = file[0] === 0xff && file[1] === 0xd8;
  const image = sharp(file, { ignoreIcc: true, autoOrient: isJpeg, failOn: 'error' });
  const { data, info } = await image.toColourspace('srgb').ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, data: new Uint8Array(data.buffer, data.byteOffset, data.length) };
}

/** The bytes of a PNG file of a picture from `readPixels` or `capture`, with its transparency. */
export async function encodePng(picture: Omit<Picture, 'data'> & { data: Uint8ClampedArray }): Promise<Uint8Array> {
  const width = checkInteger('encodePng', 'width', picture?.width, 1, MAX_TEXTURE_SIDE);
  const height = checkInteger('encodePng', 'height', picture.height, 1, MAX_TEXTURE_SIDE);
  const { data } = picture;
  if (data?.byteLength !== 4 * width * height) throw invalid('encodePng', 'data', data, 'four bytes for each pixel');
  const sharp = await loadSharp('Writing a PNG');
  return sharp(data, { raw: { width, height, channels: 4 }, limitInputPixels: false }).png().toBuffer();
}
