import type { Overlay } from '../frame/overlay';
import type { Stage } from '../frame/stage';
import { invalid, type Owner } from '../math/checks';
import type { Renderer } from '../renderer/renderer';

/** The renderer's one overlay of a kind, which all objects of that kind write to. */
export function overlayOf<T extends Overlay>(owner: Owner, renderer: Renderer, Kind: new (stage: Stage) => T): T {
  if (!renderer?.stage) throw invalid(owner, 'renderer', renderer, 'the Renderer that createRenderer resolves with');
  return renderer.stage.overlay(Kind);
}
