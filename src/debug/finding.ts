import { checkType } from '../math/checks';
import { Renderer } from '../renderer/renderer';

/** One thing that may be wrong. */
export interface Finding {
  /** Stable between releases. */
  readonly code: string;
  /** The node, asset, scene, camera or renderer that it is about. */
  readonly subject: object;
  /** The cause, and what to do. */
  readonly message: string;
}

export function checkRenderer(owner: string, renderer: Renderer): Renderer {
  return checkType(owner, 'the renderer', renderer, Renderer as never, 'a renderer');
}

/** To three significant digits. */
export function figure(value: number): string {
  return value.toLocaleString('en', { maximumSignificantDigits: 3 });
}
