/**
 * Maps the `clientX` and `clientY` of events to CSS pixels in an element's content box, under any CSS. No API gives an
 * element's whole transform, so the browser is asked where private events fall on it.
 */
import { cornerMap } from './corner-map';
import { memoize } from './memoize';

type Position = [x: number, y: number];

export interface ContentBox {
  readonly width: number;
  readonly height: number;
  /** From the viewport of the element's own document. */
  fromClient(x: number, y: number): Position;
}

const PROBE = 'diptych-probe';
/** Offsets are rounded to whole pixels, which matters little between samples that are this far apart. */
const FAR = 2 ** 16;

/** Gives `undefined` for an element that is not laid out, or that is flattened to no area. */
export function contentBoxOf(element: Element): ContentBox | undefined {
  const rect = element.getBoundingClientRect();
  if (!rect.width || !rect.height) return undefined;
  const style = getComputedStyle(element);
  const [across, down] = [measure(style, 'width', 'left', 'right'), measure(style, 'height', 'top', 'bottom')];
  const { zoom, mayHavePerspective } = surveyAncestors(element);
  const rectScale = zoom === 1 || conventions().rectsAreZoomed ? 1 : zoom;
  const offsetScale = zoom === 1 || !conventions().offsetsAreZoomed ? 1 : 1 / zoom;
  const centreX = rectScale * (rect.left + rect.width / 2), centreY = rectScale * (rect.top + rect.height / 2);

  const slopes = slopesAt(element, Math.round(centreX), Math.round(centreY));
  let fromClient: ContentBox['fromClient'];
  if (mayHavePerspective && !conventions().offsetsAreDivided) {
    const toBorderBox = cornerMap(element, across.outer, down.outer);
    fromClient = (x, y) => {
      const [left, top] = toBorderBox(x, y);
      return [left - across.border - across.padding, top - down.border - down.padding];
    };
  } else if (slopes) {
    const [, xy, yx] = slopes.map((slope) => slope * offsetScale);
    let xx = slopes[0] * offsetScale, yy = slopes[3] * offsetScale;
    // With no rotation, the rectangle gives the scale exactly. An inline element has no size to compare it with.
    if (!xy && !yx && across.outer && down.outer) {
      xx = (Math.sign(xx) * across.outer) / (rectScale * rect.width);
      yy = (Math.sign(yy) * down.outer) / (rectScale * rect.height);
    }
    // An affine transform takes the centre of a box to the centre of its bounds.
    fromClient = (x, y) => [
      (across.outer || 0) / 2 - across.border - across.padding + xx * (x - centreX) + yx * (y - centreY),
      (down.outer || 0) / 2 - down.border - down.padding + xy * (x - centreX) + yy * (y - centreY),
    ];
  } else {
    const borders = (across.border || down.border) && conventions().offsetsIncludeBorder ? 1 : 0;
    fromClient = (x, y) => {
      const [offsetX, offsetY] = offsetAt(element, Math.round(x), Math.round(y));
      return [
        offsetX * offsetScale - across.padding - borders * across.border,
        offsetY * offsetScale - down.padding - borders * down.border,
      ];
    };
  }
  return { width: across.content, height: down.content, fromClient };
}

/** Takes a position in one document's viewport to another's, through the frames between them. */
export function betweenDocuments(position: Position, from: Document, to: Document): Position {
  if (from === to) return position;
  const [up, down] = [framesAround(from), framesAround(to)];
  for (const frame of up) {
    const box = down.includes(frame) ? undefined : contentBoxOf(frame);
    if (box) position = toClient(frame, box, position);
  }
  for (const frame of down.reverse()) {
    if (!up.includes(frame)) position = contentBoxOf(frame)?.fromClient(...position) ?? position;
  }
  return position;
}

/** Like `contains`, but it sees into shadow trees and frames. */
export function encloses(outer: unknown, inner: Element | null | undefined): boolean {
  if (!inner) return false;
  return inner === outer || encloses(outer, layoutParent(inner) ?? inner.ownerDocument.defaultView?.frameElement);
}

/** The parent in the tree that is laid out, which passes through slots and shadow roots. */
function layoutParent(element: Element): Element | undefined {
  return element.assignedSlot ?? element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host;
}

function framesAround(document: Document): Element[] {
  const frame = document.defaultView?.frameElement;
  return frame ? [frame, ...framesAround(frame.ownerDocument)] : [];
}

/** Inverts `fromClient` by Newton's method, whose first step is exact unless there is perspective. */
function toClient(element: Element, box: ContentBox, [wantedX, wantedY]: Position): Position {
  const { left, top, width, height } = element.getBoundingClientRect();
  const step = Math.min(width, height) / 4;
  let x = left + width / 2, y = top + height / 2;
  for (let i = 0; i < 4; i++) {
    const [here, right, below] = [box.fromClient(x, y), box.fromClient(x + step, y), box.fromClient(x, y + step)];
    const [xx, xy, yx, yy] = [right, below].flatMap((there) => [there[0] - here[0], there[1] - here[1]]);
    const scale = step / (xx * yy - xy * yx);
    x += scale * (yy * (wantedX - here[0]) - yx * (wantedY - here[1]));
    y += scale * (xx * (wantedY - here[1]) - xy * (wantedX - here[0]));
  }
  return [x, y];
}

/** One axis of a box. `border` and `padding` are those at its start. */
function measure(
  style: CSSStyleDeclaration,
  length: string,
  start: string,
  end: string,
): Record<'content' | 'outer' | 'border' | 'padding', number> {
  const pixels = (property: string): number => parseFloat(style.getPropertyValue(property));
  const [border, padding] = [pixels(`border-${start}-width`), pixels(`padding-${start}`)];
  const insets = border + padding + pixels(`border-${end}-width`) + pixels(`padding-${end}`);
  const content = pixels(length) - (style.boxSizing === 'border-box' ? insets : 0);
  return { content, outer: content + insets, border, padding };
}

function surveyAncestors(element: Element): { zoom: number; mayHavePerspective: boolean } {
  let zoom = 1;
  let mayHavePerspective = false;
  for (let each: Element | undefined = element; each; each = layoutParent(each)) {
    const style = getComputedStyle(each);
    zoom *= parseFloat(style.getPropertyValue('zoom')) || 1;
    mayHavePerspective ||= style.perspective !== 'none' || style.transform.startsWith('matrix3d');
  }
  return { zoom: (element as { currentCSSZoom?: number }).currentCSSZoom ?? zoom, mayHavePerspective };
}

/** How offsets change with client x and then with client y, or `undefined` where perspective makes that vary. */
function slopesAt(element: Element, x: number, y: number): number[] | undefined {
  const middle = offsetAt(element, x, y);
  const slopes = [];
  for (const [right, down] of [[FAR, 0], [0, FAR]]) {
    const [before, after] = [offsetAt(element, x - right, y - down), offsetAt(element, x + right, y + down)];
    for (const axis of [0, 1]) {
      if (Math.abs(before[axis] + after[axis] - 2 * middle[axis]) > 3) return undefined;
      slopes.push((after[axis] - before[axis]) / (2 * FAR));
    }
  }
  return slopes[0] * slopes[3] === slopes[1] * slopes[2] ? undefined : slopes;
}

/** The offset is read during the event, since an event in a shadow tree forgets its target afterwards. */
function offsetAt(element: Element, clientX: number, clientY: number): Position {
  const view = element.ownerDocument.defaultView!;
  let offset: Position = [0, 0];
  const read = (event: Event): void => {
    offset = [(event as MouseEvent).offsetX, (event as MouseEvent).offsetY];
  };
  element.addEventListener(PROBE, read, { once: true });
  element.dispatchEvent(new view.MouseEvent(PROBE, { clientX, clientY, view }));
  return offset;
}

/** Browsers disagree on these, and have changed their minds, so each is tried out once on a hidden element. */
const conventions = /* @__PURE__ */ memoize(() => {
  const trial = document.documentElement.appendChild(document.createElement('div'));
  const tilt = 'transform-origin:0 0;transform:matrix3d(1,0,0,-.001,0,1,0,0,0,0,1,0,0,0,0,1)';
  const [plain, zoomed, bordered, tilted] = ['', 'zoom:2', 'border:200px solid', tilt].map((extra) => {
    trial.style.cssText = `all:initial;position:fixed;left:0;top:0;width:100px;height:100px;${extra}`;
    const [x, y] = offsetAt(trial, 1000, 1000);
    return { width: trial.getBoundingClientRect().width, x, distance: Math.hypot(x, y) };
  });
  trial.remove();
  return {
    rectsAreZoomed: zoomed.width > 1.5 * plain.width,
    offsetsAreZoomed: zoomed.distance > 0.75 * plain.distance,
    offsetsAreDivided: tilted.distance < 0.75 * plain.distance,
    offsetsIncludeBorder: Math.abs(bordered.x - plain.x) < 10,
  };
});
