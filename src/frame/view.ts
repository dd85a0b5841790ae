import type { Rectangle } from '../backend/resources';
import { checkMaterial, type Material } from '../materials/material';
import { checkInteger, checkRectangle, checkType, invalid } from '../math/checks';
import { checkOptions, type OptionKinds } from '../math/options';
import { copyRectangle } from '../math/rectangle';
import { Camera } from '../scene/camera';
import { Scene } from '../scene/scene';
import { ALL_LAYERS } from '../scene/scene-node';
import { DEVICE_COPY } from '../textures/keys';
import type { TargetTexture } from '../textures/target-texture';

/** One scene seen through one camera. Later views of a frame are drawn over earlier ones. */
export interface View {
  scene: Scene;
  camera: Camera;
  /** From the top left: in CSS pixels on the screen, and in texels on a target. Default: all of it. */
  viewport?: Rectangle;
  /** Default: the screen. */
  target?: TargetTexture;
  /** The view draws the nodes, lights included, whose `layers` share a bit with this. Default: all 32. */
  layers?: number;
  /** Draws every mesh of the scene with this, in place of its own. Shadows stay as they are. */
  material?: Material;
  /** What the view starts afresh. Default: both. */
  clear?: ViewClear;
}

export interface ViewClear {
  /** If false, the scene's background is left out, so that earlier views show. */
  color?: boolean;
  /** If false, what the view before this one drew hides what lies behind it. The two must have the same viewport. */
  depth?: boolean;
}

/** A view as it was when `render` was called. */
export interface KeptView {
  scene: Scene;
  camera: Camera;
  layers: number;
  material: Material | undefined;
  clearsColor: boolean;
  clearsDepth: boolean;
  /** Whether the view fills its destination, whatever `viewport` holds. */
  whole: boolean;
  readonly viewport: Rectangle;
}

const OWNER = 'A view';
const VIEW_OPTIONS: OptionKinds<View> = {
  scene: 'object',
  camera: 'object',
  viewport: 'object',
  target: 'object',
  layers: 'number',
  material: 'object',
  clear: 'object',
};
const CLEAR_OPTIONS: OptionKinds<ViewClear> = { color: 'boolean', depth: 'boolean' };

export function checkView(view: View): void {
  const { scene, camera, viewport, target, layers = ALL_LAYERS, clear } = checkOptions(OWNER, view, VIEW_OPTIONS);
  checkType(OWNER, 'scene', scene, Scene, 'a Scene');
  checkType(OWNER, 'camera', camera, Camera as never, 'a camera');
  checkInteger(OWNER, 'layers', layers, -(2 ** 31), ALL_LAYERS);
  checkMaterial(OWNER, view.material);
  if (clear) checkOptions("A view's clear", clear, CLEAR_OPTIONS);
  if (target) checkTarget(OWNER, target);
  if (viewport) checkRectangle(OWNER, 'viewport', viewport);
}

export function checkTarget(owner: string, target: TargetTexture): void {
  if (!target?.[DEVICE_COPY]) throw invalid(owner, 'target', target, 'a RenderTarget');
}

/** The views last drawn to one destination, kept so that they can be drawn again. */
export class ViewList {
  readonly views: KeptView[] = [];
  count = 0;
  /** The number of the `render` call that filled the list. */
  call = 0;

  add({ scene, camera, viewport, layers = ALL_LAYERS, material, clear }: View, call: number): KeptView {
    if (call !== this.call) this.count = 0;
    this.call = call;
    const kept = (this.views[this.count++] ??= {
      scene,
      camera,
      layers,
      material,
      clearsColor: true,
      clearsDepth: true,
      whole: true,
      viewport: { x: 0, y: 0, width: 0, height: 0 },
    });
    kept.scene = scene;
    kept.camera = camera;
    kept.layers = layers;
    kept.material = material;
    kept.clearsColor = clear?.color ?? true;
    kept.clearsDepth = clear?.depth ?? true;
    kept.whole = !viewport;
    if (viewport) copyRectangle(viewport, kept.viewport);
    return kept;
  }

  clear(): void {
    this.count = this.views.length = 0;
  }

  /** Lets go of scenes that only earlier frames showed. */
  trim(): void {
    if (this.views.length > this.count) this.views.length = this.count;
  }
}
