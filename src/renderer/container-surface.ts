import type { Canvas } from '../backend';
import { SizePin } from './size-pin';
import type { BackendCanvas, Surface } from './surface';

/** Size containment keeps the canvas's pixels out of layout, where they would feed back into its size. */
const CANVAS_STYLE =
  'display:block;width:100%;height:100%;contain:size;contain-intrinsic-size:300px 150px;aspect-ratio:auto';

/** Gives each backend a canvas of its own in a container. The new one goes in during the task in which it draws. */
export class ContainerSurface implements Surface {
  canvas: HTMLCanvasElement;
  readonly locked = false;
  readonly pin = new SizePin(() => this.canvas, createStandIn);

  constructor(container: Element) {
    // This first canvas is never drawn to. It holds the place, so that the size is known while a backend starts.
    this.canvas = container.appendChild(container.ownerDocument.createElement('canvas'));
    this.canvas.style.cssText = CANVAS_STYLE;
  }

  async open(): Promise<BackendCanvas> {
    return this.reopen()!;
  }

  reopen(canvas: Canvas = this.canvas.ownerDocument.createElement('canvas')): BackendCanvas | undefined {
    if (!('style' in canvas)) return undefined;
    return { canvas, keepCanvas: false, attach: () => this.#swapIn(canvas) };
  }

  dispose(): void {
    this.canvas.remove();
  }

  #swapIn(canvas: HTMLCanvasElement): void {
    const old = this.canvas;
    const focused = old.matches(':focus');
    // A device's canvas may have been in another container.
    for (const name of canvas.getAttributeNames()) if (!isSize(name)) canvas.removeAttribute(name);
    for (const { name, value } of old.attributes) {
      // A content security policy may refuse the style attribute, but not the style object.
      if (name === 'style') canvas.style.cssText = value;
      else if (!isSize(name)) canvas.setAttribute(name, value);
    }
    old.replaceWith(canvas);
    this.canvas = canvas;
    if (focused) canvas.focus({ preventScroll: true });
  }
}

function isSize(attribute: string): boolean {
  return attribute === 'width' || attribute === 'height';
}

/** An empty SVG element is 300 by 150 pixels where CSS gives it no size, and has no aspect ratio. */
function createStandIn({ ownerDocument, style }: HTMLCanvasElement): SVGElement {
  const standIn = ownerDocument.createElementNS('http://www.w3.org/2000/svg', 'svg');
  standIn.style.cssText = style.cssText;
  return standIn;
}
