import type { DiptychError } from '../backend/error';
import { checkMesh, type Mesh } from '../geometry/mesh';
import { emptyStats } from '../gpu/stats';
import { effectiveMaterial, noMaterial } from '../materials/effective-material';
import { checkMaterial, type Material } from '../materials/material';
import { checkChoice, checkNumber, checkVector, invalid } from '../math/checks';
import type { Mat4 } from '../math/vectors';
import { newestCanvas, type Camera } from '../scene/camera';
import type { Scene } from '../scene/scene';
import { Transform } from '../scene/transform';
import type { Effect } from './effect';
import { Faults } from './faults';
import { MeshCalls } from './mesh-calls';
import { TONE_MAPPINGS, type ToneMapping } from './output';
import type { Overlay } from './overlay';
import type { TargetViews } from './target-views';
import { checkView, ViewList, type View } from './view';

/** How light above 1 is kept until tone mapping: in half floats, or in 8 bits that stop at 4. */
export type ColorTier = 'float' | 'fixed';

export interface StageOptions {
  /** Antialiasing is off at 0 or 1, and takes 4 samples at any more. Default 4. */
  samples?: number;
  /** Whether the page shows through where the scene has no background. Default false. */
  alpha?: boolean;
  /** Default `'none'`. */
  toneMapping?: ToneMapping;
  /** Default 1. */
  exposure?: number;
  /** The best tier to use. A device that lacks `'float'`, the default, uses `'fixed'`. */
  colorTier?: ColorTier;
}

const OWNER = 'Renderer';

/** All that a renderer is asked to draw. It knows no device, so it lasts through every switch and loss. */
export class Stage {
  readonly samples: 1 | 4;
  readonly alpha: boolean;
  readonly colorTier: ColorTier;
  readonly stats = emptyStats();
  readonly faults = new Faults();
  pixelRatio = 1;
  disposed = false;
  /** Counts calls of `render`. */
  call = 0;
  /** The last frame on the screen. */
  readonly screen = new ViewList();
  meshCalls = new MeshCalls();
  readonly overlays: Overlay[] = [];
  /** Made by the first render target that is drawn. */
  targets: TargetViews | undefined;
  #nextMeshCalls = new MeshCalls();
  readonly #canvasArea = { x: 0, y: 0, width: 1, height: 1 };
  readonly #onlyView = [{} as View];
  #size = { width: 0, height: 0 };
  #toneMapping!: ToneMapping;
  #exposure!: number;
  #effects: readonly Effect[] = [];

  constructor({ samples = 4, alpha = false, toneMapping = 'none', exposure = 1, colorTier = 'float' }: StageOptions) {
    this.samples = checkNumber(OWNER, 'samples', samples, 0) > 1 ? 4 : 1;
    this.alpha = alpha;
    this.toneMapping = toneMapping;
    this.exposure = exposure;
    this.colorTier = checkChoice(OWNER, 'colorTier', colorTier, ['float', 'fixed']);
    newestCanvas.area = this.#canvasArea;
  }

  /** In CSS pixels. */
  get size(): { readonly width: number; readonly height: number } {
    return this.#size;
  }

  set size(size: { readonly width: number; readonly height: number }) {
    Object.assign(this.#canvasArea, (this.#size = size));
  }

  get toneMapping(): ToneMapping {
    return this.#toneMapping;
  }

  set toneMapping(toneMapping: ToneMapping) {
    this.#toneMapping = checkChoice(OWNER, 'toneMapping', toneMapping, TONE_MAPPINGS);
  }

  get exposure(): number {
    return this.#exposure;
  }

  set exposure(exposure: number) {
    this.#exposure = checkNumber(OWNER, 'exposure', exposure, 0);
  }

  get effects(): readonly Effect[] {
    return this.#effects;
  }

  set effects(effects: readonly Effect[]) {
    const sound = Array.isArray(effects) && effects.every((effect) => typeof effect === 'object' && effect?.apply);
    if (!sound) throw invalid(OWNER, 'effects', effects, 'an array of effects');
    this.#effects = Object.freeze([...effects]);
  }

  /** The stage's one overlay of this kind. */
  overlay<T extends Overlay>(Kind: new (stage: Stage) => T): T {
    for (const overlay of this.overlays) if (overlay instanceof Kind) return overlay;
    const overlay = new Kind(this);
    this.overlays.push(overlay);
    return overlay;
  }

  drawMesh(transform: Transform | Mat4, mesh: Mesh, material?: Material): void {
    checkMesh('drawMesh', mesh);
    checkMaterial('drawMesh', material);
    const matrix =
      transform instanceof Transform ? transform.worldMatrix : checkVector('drawMesh', 'matrix', transform, 16);
    if (effectiveMaterial(mesh, material)) this.#nextMeshCalls.add(matrix, mesh, material);
    else this.faults.report(noMaterial('drawMesh', mesh));
  }

  /** Takes the arguments of `render`. If any view is for the screen, the immediate calls so far go with it. */
  begin(sceneOrViews: Scene | readonly View[], camera?: Camera): void {
    const only = this.#onlyView[0];
    only.scene = sceneOrViews as Scene;
    only.camera = camera!;
    const views: readonly View[] = Array.isArray(sceneOrViews) ? sceneOrViews : this.#onlyView;
    views.forEach(checkView);

    this.call++;
    for (let i = 0; i < views.length; i++) {
      const view = views[i];
      if (view.target) {
        view.target.take(this, view);
      } else {
        const { whole, viewport } = this.screen.add(view, this.call);
        view.camera.area = whole ? this.#canvasArea : viewport;
      }
    }
    // With no view at all, the frame is the UI alone.
    if (!views.length) Object.assign(this.screen, { count: 0, call: this.call });
    if (this.screen.call === this.call) this.#latch();
  }

  takeFault(): DiptychError | undefined {
    return this.faults.take();
  }

  dispose(): void {
    this.disposed = true;
    for (const overlay of this.overlays.splice(0)) overlay.dispose?.();
    this.screen.count = 0;
    this.targets = undefined;
    this.#latch();
  }

  #latch(): void {
    const spent = this.meshCalls;
    spent.clear();
    this.meshCalls = this.#nextMeshCalls;
    this.#nextMeshCalls = spent;
    this.screen.trim();
    for (let i = 0; i < this.overlays.length; i++) this.overlays[i].latch();
  }
}
