import type { Picture } from './scene';

function createContext({ width, height }: Picture | ImageBitmap): CanvasRenderingContext2D {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  return canvas.getContext('2d', { willReadFrequently: true })!;
}

export function toImageData({ width, height, data }: Picture): ImageData {
  return new ImageData(new Uint8ClampedArray(data), width, height);
}

/** The pixels of an image laid over a CSS colour. */
export function flatten(image: ImageBitmap, background = 'black'): Picture {
  const context = createContext(image);
  context.fillStyle = background;
  context.fillRect(0, 0, image.width, image.height);
  context.drawImage(image, 0, 0);
  return context.getImageData(0, 0, image.width, image.height);
}

/** A PNG as a `data:` URL, for an `<img>`. */
export function pictureToUrl(picture: Picture): string {
  const context = createContext(picture);
  context.putImageData(toImageData(picture), 0, 0);
  return context.canvas.toDataURL();
}
