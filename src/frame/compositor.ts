import type { Rectangle } from '../backend/resources';
import { FullscreenPass } from '../gpu/fullscreen-pass';
import type { DeviceTexture, Gpu } from '../gpu/gpu';
import { Retainer } from '../gpu/retainer';
import type { Subject } from './mesh-pass';
import { outputShader, type ToneMapping } from './output';
import type { Overlay } from './overlay';
import type { Stage } from './stage';
import type { KeptView, ViewList } from './view';
import { ViewPainter, type Film } from './view-painter';

/** The fixed tier gives up two bits of its precision to hold light up to 4. */
const FIXED_TIER_SCALE = 1 / 4;
const BLACK = [0, 0, 0, 1];
const CLEAR = [0, 0, 0, 0];
const NO_OVERLAYS: readonly Overlay[] = [];

/** The painter of one view, and the pass that lays its light over the destination. */
class Layer {
  readonly painter: ViewPainter;
  readonly subject = {} as { -readonly [Key in keyof Subject]: Subject[Key] };
  readonly film = { full: {}, shown: {} } as Film;
  readonly #gpu: Gpu;
  #output: FullscreenPass<'corner' | 'gain'> | undefined;
  #mode: ToneMapping | 'target' | undefined;

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
    this.painter = new ViewPainter(gpu);
  }

  output(mode: ToneMapping | 'target'): FullscreenPass<'corner' | 'gain'> {
    if (mode !== this.#mode) {
      this.#output?.release();
      this.#output = new FullscreenPass(this.#gpu, outputShader((this.#mode = mode)));
      this.#output.pass.viewport = this.film.shown;
    }
    return this.#output!;
  }

  release(): void {
    this.painter.release();
    this.#output?.release();
  }
}

/** Draws a list of views, one over another, into one destination: the screen or a render target. */
export class Compositor {
  readonly #gpu: Gpu;
  readonly #layers: Retainer;

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
    this.#layers = new Retainer(gpu);
  }

  /** `scale` is the destination's pixels for each unit of a viewport. */
  draw(stage: Stage, list: ViewList, destination: DeviceTexture, scale: number): void {
    const onScreen = list === stage.screen;
    const opaque = onScreen && !stage.alpha;
    let clearColor: number[] | undefined = opaque ? BLACK : CLEAR;
    for (let i = 0; i < list.count; i++) {
      const view = list.views[i];
      const layer = this.#layers.keep(i, Layer);
      const { film, painter } = layer;
      if (!placeView(film, view, destination, scale)) continue;
      film.opaque = opaque && !!clearColor;
      try {
        this.#list(stage, layer, view, onScreen, onScreen && view.scene === list.views[0].scene, false);
      } catch (error) {
        stage.faults.report(error);
        continue;
      }
      const light = painter.queue(view, film);
      const output = layer.output(onScreen ? stage.toneMapping : 'target');
      const { data, offsets } = output.settings;
      data[offsets.corner] = film.shown.x;
      data[offsets.corner + 1] = film.shown.y;
      data[offsets.gain] = (onScreen ? stage.exposure : 1) / film.lightScale;
      output.read(0, onScreen ? applyEffects(stage, light, layer) : light);
      output.attachment.clear = clearColor;
      output.queue(destination);
      clearColor = undefined;
    }
    if (clearColor) {
      const colors = [{ target: destination.handle, clear: clearColor }];
      this.#gpu.queue({ label: 'Clear', colors, draws: [], drawCount: 0 });
    }
    this.#layers.sweep();
  }

  /** Compiles and uploads all that drawing `view` on a screen of this size would, and draws none of it. */
  prepare(stage: Stage, view: KeptView, size: Pick<Rectangle, 'width' | 'height'>, scale: number): void {
    const layer = this.#layers.keep(0, Layer);
    placeView(layer.film, view, size, scale);
    this.#list(stage, layer, view, true, false, true);
    layer.output(stage.toneMapping).compile('rgba8unorm');
  }

  release(): void {
    this.#layers.release();
  }

  #list(stage: Stage, layer: Layer, view: KeptView, onScreen: boolean, immediate: boolean, preparing: boolean): void {
    const { film, subject } = layer;
    const brightens = onScreen && (stage.toneMapping !== 'none' || stage.exposure !== 1 || stage.effects.length > 0);
    const floats = stage.colorTier === 'float' && this.#gpu.limits.floatSamples >= stage.samples;
    film.format = brightens && floats ? 'rgba16float' : 'rgba8unorm-srgb';
    film.lightScale = brightens && !floats ? FIXED_TIER_SCALE : 1;
    film.samples = stage.samples;
    subject.index = view.scene.index;
    subject.calls = immediate ? stage.meshCalls : undefined;
    subject.layers = view.layers;
    subject.tier = stage.colorTier;
    subject.faults = stage.faults;
    subject.preparing = preparing;
    layer.painter.list(view, subject, immediate ? stage.overlays : NO_OVERLAYS, film);
  }
}

/** Works out the view's rectangles in whole pixels, and says whether any of it shows. */
function placeView(
  film: Film,
  { whole, viewport }: KeptView,
  size: Pick<Rectangle, 'width' | 'height'>,
  scale: number,
): boolean {
  const { full, shown } = film;
  full.x = whole ? 0 : Math.round(viewport.x * scale);
  full.y = whole ? 0 : Math.round(viewport.y * scale);
  full.width = whole ? size.width : Math.round((viewport.x + viewport.width) * scale) - full.x;
  full.height = whole ? size.height : Math.round((viewport.y + viewport.height) * scale) - full.y;
  shown.x = Math.max(full.x, 0);
  shown.y = Math.max(full.y, 0);
  shown.width = Math.min(full.x + full.width, size.width) - shown.x;
  shown.height = Math.min(full.y + full.height, size.height) - shown.y;
  film.pixelRatio = scale;
  return shown.width > 0 && shown.height > 0;
}

function applyEffects({ effects, faults }: Stage, light: DeviceTexture, { painter, film }: Layer): DeviceTexture {
  for (let i = 0; i < effects.length; i++) {
    try {
      light = effects[i].apply(light, painter.meshes.retainer, film.lightScale);
    } catch (error) {
      faults.report(error);
    }
  }
  return light;
}
