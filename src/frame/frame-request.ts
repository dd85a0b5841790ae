import { DiptychError } from '../backend/error';
import type { Pass } from '../backend/pass';
import { checkMesh, type Mesh } from '../geometry/mesh';
import type { GpuListener } from '../gpu/gpu-client';
import { NO_COST, NO_RESIDENCY, type Stats } from '../gpu/stats';
import { effectiveMaterial, noMaterial } from '../materials/effective-material';
import { checkMaterial, type Material } from '../materials/material';
import { checkAffine, checkChoice, checkNumber, checkVector, invalid } from '../math/checks';
import type { Mat4 } from '../math/vectors';
import { SHOWN_IN, type Camera } from '../scene/camera';
import { CanvasPlace } from '../scene/camera-views';
import type { Scene } from '../scene/scene';
import { Transform } from '../scene/transform';
import { CREATE_QUEUE } from '../textures/keys';
import { isEffect, type Effect } from './effect';
import { Faults } from './faults';
import { layersOf, MeshCalls, type DrawMeshOptions } from './mesh-calls';
import type { Overlay } from './overlay';
import { TONE_MAPPINGS, type ToneMapping } from './passes/output-shader';
import type { TargetQueue } from './target-queue';
import { checkView, ViewList, type View } from './view';
import type { ColorTier, Size } from './view-target';

/** The key under which a renderer holds its request. */
export const REQUEST = Symbol('request');

/** The options of a renderer that shape its picture. */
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

/** What a request's renderer is told, by whichever device draws it. */
export interface RequestListener extends Required<Pick<GpuListener, 'downscaled' | 'warned' | 'failed'>> {
  /** The last frame may have come out wrong, and should be drawn again. */
  stale(): void;
}

const OWNER = 'Renderer';
const MAX_MESH_CALLS = 2 ** 20;
/** An app that draws one target this often, and never the screen, has no frame for its immediate calls to go with. */
const MAX_TARGET_REPEATS = 64;

/** All that a renderer is asked to draw. It knows no device, so it lasts through every switch and loss. */
export class FrameRequest {
  readonly samples: 1 | 4;
  readonly alpha: boolean;
  readonly colorTier: ColorTier;
  readonly stats: Stats = { ...NO_COST, ...NO_RESIDENCY };
  /** Those that the last frame ran. */
  readonly passes: Pass[] = [];
  readonly faults = new Faults();
  /** How cameras know the canvas. */
  readonly place = new CanvasPlace();
  listener: RequestListener = { downscaled() {}, warned() {}, failed() {}, stale() {} };
  pixelRatio = 1;
  /** The screen's pixels that the canvas covers, where they are known and `pixelRatio` is the screen's. */
  pixels: Size | undefined;
  disposed = false;
  /** Counts calls of `render`. */
  call = 0;
  /** The views of the last frame on the screen, and the immediate calls that go with them. */
  readonly screen = new ViewList();
  meshCalls = new MeshCalls();
  readonly overlays: Overlay[] = [];
  targets: TargetQueue | undefined;
  #nextMeshCalls = new MeshCalls();
  readonly #onlyView = [{} as View];
  #size: Size = { width: 0, height: 0 };
  #toneMapping!: ToneMapping;
  #exposure!: number;
  #effects: readonly Effect[] = [];

  constructor({ samples = 4, alpha = false, toneMapping = 'none', exposure = 1, colorTier = 'float' }: StageOptions) {
    this.samples = checkNumber(OWNER, 'samples', samples, 0) > 1 ? 4 : 1;
    this.alpha = alpha;
    this.toneMapping = toneMapping;
    this.exposure = exposure;
    this.colorTier = checkChoice(OWNER, 'colorTier', colorTier, ['float', 'fixed']);
  }

  /** In CSS pixels. */
  get size(): Size {
    return this.#size;
  }

  set size(size: Size) {
    this.#size = size;
    Object.assign(this.place.whole, size);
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
    const areEffects = Array.isArray(effects) && effects.every(isEffect);
    if (!areEffects) throw invalid(OWNER, 'effects', effects, 'an array of effects');
    this.#effects = Object.freeze([...effects]);
  }

  get hasUi(): boolean {
    return this.overlays.some(drawsOnScreen);
  }

  /** The request's one overlay of this kind. */
  overlay<T extends Overlay>(Kind: new (request: FrameRequest) => T): T {
    for (const overlay of this.overlays) if (overlay instanceof Kind) return overlay;
    const overlay = new Kind(this);
    this.overlays.push(overlay);
    return overlay;
  }

  drawMesh(transform: Transform | Mat4, mesh: Mesh, material?: Material, options?: DrawMeshOptions): void {
    const layers = layersOf(options);
    checkMesh('drawMesh', mesh);
    checkMaterial('drawMesh', material);
    const matrix =
      transform instanceof Transform ? transform.worldMatrix : checkVector('drawMesh', 'matrix', transform, 16);
    checkAffine('drawMesh', 'matrix', matrix);
    if (this.#nextMeshCalls.size === MAX_MESH_CALLS) {
      throw new DiptychError('too-large', `A frame takes ${MAX_MESH_CALLS} drawMesh calls. Use a MeshInstancer.`);
    }
    if (effectiveMaterial(mesh, material)) this.#nextMeshCalls.add(matrix, mesh, material, layers);
    else this.faults.report(noMaterial('drawMesh', mesh));
  }

  /**
   * Takes the arguments of `render`, and returns the first view. If any view is for the screen, the immediate calls so
   * far go with it.
   */
  begin(sceneOrViews: Scene | readonly View[], camera?: Camera): View | undefined {
    const only = this.#onlyView[0];
    only.scene = sceneOrViews as Scene;
    only.camera = camera!;
    const views: readonly View[] = Array.isArray(sceneOrViews) ? sceneOrViews : this.#onlyView;
    views.forEach(checkView);

    const { screen } = this;
    const call = ++this.call;
    const lastScreenCall = screen.call;
    let repeats = 0;
    for (let i = 0; i < views.length; i++) {
      const view = views[i];
      if (view.target) {
        this.targets ??= view.target[CREATE_QUEUE](this) as TargetQueue;
        repeats = Math.max(repeats, this.targets.add(view, call, lastScreenCall));
      } else {
        screen.add(view, call);
        view.camera[SHOWN_IN].add(this.place, call, view.viewport);
      }
    }
    // With no view at all, the frame is the UI alone.
    if (!views.length) Object.assign(screen, { count: 0, call });
    if (screen.call === call) this.#swapCalls();
    else if (repeats % MAX_TARGET_REPEATS === 0) this.#dropWaitingCalls();
    return views[0];
  }

  /** Takes the arguments of `prepare`, and leaves the last frame as it is. */
  viewsToPrepare(scene: Scene, camera: Camera): ViewList {
    const views = new ViewList();
    checkView({ scene, camera });
    views.add({ scene, camera }, this.call);
    if (camera[SHOWN_IN].isEmpty) camera[SHOWN_IN].add(this.place, this.call, undefined);
    return views;
  }

  dispose(): void {
    this.disposed = true;
    for (const overlay of this.overlays.splice(0)) overlay.dispose?.();
    this.screen.count = this.passes.length = 0;
    this.place.canvas = undefined;
    this.targets?.dispose();
    this.#onlyView[0] = {} as View;
    this.#swapCalls();
  }

  #dropWaitingCalls(): void {
    this.#nextMeshCalls.clear();
    for (const overlay of this.overlays) overlay.dropWaiting?.();
  }

  /** The immediate calls made so far become the frame, and the next frame starts with none. */
  #swapCalls(): void {
    const previous = this.meshCalls;
    previous.clear();
    this.meshCalls = this.#nextMeshCalls;
    this.#nextMeshCalls = previous;
    this.screen.trim();
    for (let i = 0; i < this.overlays.length; i++) this.overlays[i].swap();
  }
}

function drawsOnScreen(overlay: Overlay): boolean {
  return !!overlay.drawsOnScreen;
}
