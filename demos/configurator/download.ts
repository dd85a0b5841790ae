import type { Picture } from 'diptych';
import { element } from '../shell/element';

/** Browsers read the link some time after its click, and don't say when. */
const LINK_LIFE_MS = 60_000;

/** Saves a picture as a PNG, with its transparency. */
export async function download({ data, width, height }: Picture, name: string): Promise<void> {
  const canvas = element('canvas', { width, height });
  canvas.getContext('2d', { willReadFrequently: true })!.putImageData(new ImageData(data, width, height), 0, 0);
  const file = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  if (!file) throw new Error('This browser has no room for so large a picture.');
  const href = URL.createObjectURL(file);
  element('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), LINK_LIFE_MS);
}
