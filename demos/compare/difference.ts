import type { Renderer } from 'diptych';

type Picture = Awaited<ReturnType<Renderer['readPixels']>>;

const TEAL = [92, 200, 184];
const CORAL = [240, 138, 93];

/** Paints where two pictures differ over a ghost of the first: teal up to 2/255, and coral beyond. Returns the sums. */
export function paintDifference(canvas: HTMLCanvasElement, a: Picture, b: Picture): Record<string, string | number> {
  const image = new ImageData((canvas.width = a.width), (canvas.height = a.height));
  const { data } = image;
  let [largest, near, far] = [0, 0, 0];
  for (let i = 0; i < data.length; i += 4) {
    let gap = 0;
    for (let channel = i; channel < i + 3; channel++) gap = Math.max(gap, Math.abs(a.data[channel] - b.data[channel]));
    largest = Math.max(largest, gap);
    if (gap > 2) far++;
    else if (gap) near++;
    if (gap) data.set(gap > 2 ? CORAL : TEAL, i);
    else data[i] = data[i + 1] = data[i + 2] = 8 + a.data[i + 1] / 6;
    data[i + 3] = 255;
  }
  canvas.getContext('2d')!.putImageData(image, 0, 0);
  const identical = a.width * a.height - near - far;
  return { 'Identical': identical, 'Off by 1 or 2': near, 'Off by more': far, 'Largest': `${largest}/255` };
}
