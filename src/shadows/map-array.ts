import { texelBytes } from '../backend/formats';
import type { DepthFormat } from '../backend/resources';
import { isSameLens } from '../frame/batching/level-chooser';
import type { LightingContext } from '../frame/lighting/lighting-plugin';
import { FrameTexture } from '../frame/passes/frame-texture';
import type { Gpu } from '../gpu/gpu';
import { TransientCache } from '../gpu/transient-cache';
import type { AimedLight } from '../scene/light';
import { mapCount } from './aim';
import { ShadowPass } from './shadow-pass';

const SMALLEST = 64;
/** Layers that no light needs stay for this many frames, so that a light that blinks makes no texture. */
const SPARE_FRAMES = 240;
/** Two sets of a sun's default maps. */
const MAX_KEPT_BYTES = 128 * 2 ** 20;

/** The size of the maps that a device's views keep to themselves. Other maps take turns with the pool's textures. */
class KeptMaps {
  bytes = 0;
}

/** One texture with a layer for each map of one kind. All have the largest size that any of their lights asks for. */
export abstract class MapArray extends FrameTexture {
  /** The view that it was last fitted for. */
  protected lighting!: LightingContext;
  readonly #kept: KeptMaps;
  readonly #defaultSize: number;
  readonly #passes: TransientCache;
  /** By layer: the id of a light, and which of its maps. A map stays in its layer while other lights come and go. */
  readonly #lightIds: number[] = [];
  readonly #maps: number[] = [];
  /** The first `#lightCount` are this frame's lights, by id, and how many maps each has. */
  readonly #reservedIds: number[] = [];
  readonly #reservedCounts: number[] = [];
  #lightCount = 0;
  #maxSize: number;
  #size = 1;
  #neededLayers = 0;
  #layers = 0;
  #spareFrames = 0;
  #keptBytes = 0;

  constructor(gpu: Gpu, name: string, defaultSize: number) {
    super(gpu, name);
    this.#kept = gpu.singleton(KeptMaps);
    this.#defaultSize = defaultSize;
    this.#passes = new TransientCache(gpu);
    this.#maxSize = gpu.limits.maxTextureSize;
  }

  /** Whether another view would draw the same maps as the one that it was fitted for. */
  serves({ content }: LightingContext): boolean {
    const own = this.lighting.content;
    if (own.choseLevels && !isSameLens(own.lens, content.lens)) return false;
    return content.index === own.index && content.calls === own.calls && content.layers === own.layers;
  }

  /** Starts a view's frame. Call `reserve` for each light, and then `fit`. */
  begin(lighting: LightingContext): void {
    this.lighting = lighting;
    this.#lightCount = this.#neededLayers = 0;
    this.#size = 1;
    this.#passes.sweep();
  }

  reserve(light: AimedLight): void {
    const count = mapCount(light);
    this.#reservedIds[this.#lightCount] = light.id;
    this.#reservedCounts[this.#lightCount++] = count;
    this.#neededLayers += count;
    this.#size = Math.max(this.#size, light.shadow!.size ?? this.#defaultSize);
  }

  /** Sizes the texture for what has been reserved. */
  fit(format: DepthFormat): void {
    const needed = this.#neededLayers;
    // Blurred shadows are better than no picture, which is what lit materials draw without their maps.
    if (this.hasFailed) this.#maxSize = Math.max(this.width >> 1, SMALLEST);
    const size = Math.min(needed ? this.#size : this.width, this.#maxSize);
    const fits = size === this.width && format === this.format && needed <= this.#layers;
    this.#spareFrames = needed < this.#layers && size > 1 ? this.#spareFrames + 1 : 0;
    if (!fits || this.#spareFrames > SPARE_FRAMES) {
      this.#giveBack();
      this.#spareFrames = 0;
      this.#layers = needed || 1;
      this.describe(format, needed ? size : 1, needed ? size : 1, 1, this.#layers);
    }
    if (needed && !this.kept && this.lighting.content.isOnScreen) this.#keepIfRoom();
  }

  /** The pass that draws one map of a light that has been reserved. */
  passFor(light: AimedLight, map: number): ShadowPass {
    let layer = 0;
    while (layer < this.#layers && !(this.#lightIds[layer] === light.id && this.#maps[layer] === map)) layer++;
    if (layer === this.#layers) for (layer = 0; this.#isReserved(layer); ) layer++;
    this.#lightIds[layer] = light.id;
    this.#maps[layer] = map;
    const pass = this.#passes.get(ShadowPass, layer);
    pass.depth = this;
    pass.depthLayer = layer;
    return pass;
  }

  override release(): void {
    this.#giveBack();
    this.#passes.release();
    super.release();
  }

  #isReserved(layer: number): boolean {
    const at = this.#reservedIds.indexOf(this.#lightIds[layer]);
    return at >= 0 && at < this.#lightCount && this.#maps[layer] < this.#reservedCounts[at];
  }

  /** No other view draws over maps that are kept, so they last until their casters change. */
  #keepIfRoom(): void {
    const bytes = texelBytes(this.format) * this.width * this.height * this.#layers;
    if (this.#kept.bytes + bytes > MAX_KEPT_BYTES) return;
    this.#kept.bytes += bytes;
    this.#keptBytes = bytes;
    this.keep();
  }

  #giveBack(): void {
    this.#kept.bytes -= this.#keptBytes;
    this.#keptBytes = this.#lightIds.length = 0;
    this.recycle();
  }
}

/** The maps of point and spot lights, which look the same from every camera. */
export class LocalMaps extends MapArray {
  constructor(gpu: Gpu) {
    super(gpu, 'Local shadow maps', 1024);
  }
}

/** The cascades of directional lights, which are fitted to one camera and to all that it may see a shadow on. */
export class SunMaps extends MapArray {
  constructor(gpu: Gpu) {
    super(gpu, 'Sun shadow maps', 2048);
  }

  override serves(other: LightingContext): boolean {
    const { view, overlays } = this.lighting;
    const { worldToView, wholeProjection } = other.view;
    for (let i = 0; i < 16; i++) {
      if (worldToView[i] !== view.worldToView[i] || wholeProjection[i] !== view.wholeProjection[i]) return false;
    }
    return overlays === other.overlays && super.serves(other);
  }
}
