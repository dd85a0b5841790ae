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

/** Lays pictures of one size side by side, `columns` to a row. */
export function joinPictures(pictures: readonly Picture[], columns: number): Picture {
  if (pictures.length === 1) return pictures[0];
  const [cell] = pictures;
  const width = cell.width * Math.min(pictures.length, columns);
  const height = cell.height * Math.ceil(pictures.length / columns);
  const data = new Uint8ClampedArray(4 * width * height);
  pictures.forEach((picture, index) => {
    const corner = Math.floor(index / columns) * cell.height * width + (index % columns) * cell.width;
    for (let y = 0; y < cell.height; y++) {
      data.set(picture.data.subarray(4 * y * cell.width, 4 * (y + 1) * cell.width), 4 * (corner + y * width));
    }
  });
  return { width, height, data };
}
