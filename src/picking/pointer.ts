/** Finds which of a camera's canvases an event means, and where on it. */
import { betweenDocuments, contentBoxOf, encloses } from '../base/client-to-content';
import { checkType, checkVector, invalid, isFloat, type Owner } from '../math/checks';
import { contains } from '../math/rectangle';
import type { Vec2 } from '../math/vectors';
import { Camera, SHOWN_IN } from '../scene/camera';
import type { CanvasPlace } from '../scene/camera-views';

interface ClientPoint {
  readonly clientX: number;
  readonly clientY: number;
  readonly target?: unknown;
}

/** A pointer, mouse, wheel, drag or touch event, a framework's wrapper of one, or one `Touch`. */
export type PointerInput = ClientPoint | { readonly changedTouches: ArrayLike<ClientPoint> };

export interface CanvasPoint {
  /** In CSS pixels from the canvas's top left. */
  readonly position: [x: number, y: number];
  /** Left out where only a position was given. */
  readonly place?: CanvasPlace;
}

/** Where an event falls on a camera's canvas, in the CSS pixels that `project` gives and that `Ui` takes. */
export function pointerPosition(camera: Camera, event: PointerInput): [x: number, y: number] {
  return locate('pointerPosition', camera, event).position;
}

export function locate(owner: Owner, camera: Camera, input: Vec2 | PointerInput): CanvasPoint {
  const point = locateIfShown(owner, camera, input);
  if (point) return point;
  throw invalid(owner, 'the position', 'an event, but no canvas on the page shows the camera', '[x, y]');
}

/** Gives `undefined` for an event if the camera's canvases are all hidden or off the page. */
export function locateIfShown(owner: Owner, camera: Camera, input: Vec2 | PointerInput): CanvasPoint | undefined {
  checkType(owner, 'the camera', camera, Camera as never, 'a camera');
  if (typeof input === 'object' && input && 'length' in input) {
    const [x, y] = checkVector(owner, 'the position', input, 2);
    return { position: [x, y] };
  }
  const point = (input as TouchEvent)?.changedTouches?.[0] ?? (input as ClientPoint);
  if (!isFloat(point?.clientX) || !isFloat(point.clientY)) {
    throw invalid(owner, 'the position', input, 'a pointer, mouse or touch event, or [x, y]');
  }
  const target = targetOf(input, point);
  const places = camera[SHOWN_IN].places();
  let best: CanvasPoint | undefined;
  let bestRank = 0;
  for (const place of places) {
    const { canvas } = place;
    const position = canvas && 'style' in canvas && positionOn(canvas, place, point, target);
    if (!position) continue;
    // A container that has captured the pointer keeps it, even over another canvas.
    const rank = 1 + (encloses(target, canvas) ? 2 : 0) + (contains(place.whole, position) ? 1 : 0);
    if (rank >= bestRank) [best, bestRank] = [{ position, place }, rank];
  }
  if (places.some(({ canvas }) => canvas && 'style' in canvas)) return best;

  // The camera has drawn nothing yet, or has drawn to an `OffscreenCanvas` that an element shows.
  const place = places.pop();
  const canvas = target?.localName === 'canvas' ? target : target?.querySelector?.('canvas');
  const position = canvas && positionOn(canvas, place, point, target);
  return position ? { position, place } : undefined;
}

/** A listener outside a shadow tree is told that the target is its host, but the path starts at the real one. */
function targetOf(input: object, point: ClientPoint): Partial<Element> | undefined {
  const event = ((input as { nativeEvent?: object }).nativeEvent ?? input) as Partial<Event>;
  return (event.composedPath?.()[0] ?? point.target ?? undefined) as Partial<Element> | undefined;
}

function positionOn(
  canvas: Partial<Element>,
  place: CanvasPlace | undefined,
  { clientX, clientY }: ClientPoint,
  target: Partial<Element> | undefined,
): [x: number, y: number] | undefined {
  const box = contentBoxOf(canvas as Element);
  if (!box) return undefined;
  const to = canvas.ownerDocument!;
  const from = target?.ownerDocument ?? (target as Window)?.document ?? (target?.nodeType ? target : to);
  const [x, y] = box.fromClient(...betweenDocuments([clientX, clientY], from as Document, to));
  // The picture is stretched over the box, whose size may not be the one that it was drawn at.
  const { width, height } = place?.whole ?? box;
  return [(x * width) / box.width, (y * height) / box.height];
}
