import { createCanvasLike } from '../base/canvas';
import type { FrameRequest } from '../frame/frame-request';
import type { Picture } from '../frame/picture';
import { linearToSrgb } from '../math/color';

/** Chromium paints a lost WebGL canvas white, with an icon. This moves that out of the element's box. */
const OUT_OF_SIGHT = '-100000px 0';

/**
 * Shows the last picture, or else the last scene's background, in a canvas whose device is lost. It does so as the
 * element's CSS background, since the caller's canvas can't be replaced. Returns the function that undoes it.
 */
export function cover(canvas: HTMLCanvasElement, request: FrameRequest, picture: Picture | undefined): () => void {
  const look = {
    objectPosition: OUT_OF_SIGHT,
    // Under an opaque picture, the colour shows only where a content security policy refuses the image.
    backgroundColor: picture && request.alpha ? canvas.style.backgroundColor : backgroundOf(request),
    backgroundImage: picture ? `url(${toDataUrl(canvas, picture)})` : 'none',
    backgroundSize: '100% 100%',
    backgroundOrigin: 'content-box',
    backgroundClip: 'content-box',
  };
  const before = Object.keys(look).map((name) => [name, canvas.style[name as keyof typeof look]]);
  Object.assign(canvas.style, look);
  return () => void Object.assign(canvas.style, Object.fromEntries(before));
}

function backgroundOf({ screen, alpha }: FrameRequest): string {
  const [r, g, b, a] = (screen.count ? screen.views[0].scene.background : undefined) ?? [0, 0, 0, 0];
  // An opaque canvas has black behind its background.
  const bytes = [r, g, b].map((light) => Math.round(255 * linearToSrgb(alpha ? light : light * a)));
  return `rgba(${bytes}, ${alpha ? a : 1})`;
}

function toDataUrl(like: HTMLCanvasElement, { width, height, data }: Picture): string {
  const canvas = createCanvasLike(like, width, height) as HTMLCanvasElement;
  // The GPU may be down, so the canvas is kept on the CPU.
  canvas.getContext('2d', { willReadFrequently: true })!.putImageData(new ImageData(data, width, height), 0, 0);
  return canvas.toDataURL();
}
