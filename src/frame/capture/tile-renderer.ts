import type { Pixels, Rectangle } from '../../backend/resources';
import { FullscreenDraw } from '../../gpu/fullscreen-draw';
import type { DeviceTexture, Gpu } from '../../gpu/gpu';
import type { Releasable } from '../../gpu/releasable';
import { resourcesOf } from '../../gpu/spoilage';
import { TONE_MASK_FORMAT } from '../../shading/tone-mask';
import { Compositor } from '../compositor';
import { EffectChain } from '../effect-chain';
import type { Faults } from '../faults';
import type { FrameRequest } from '../frame-request';
import { FrameTexture } from '../passes/frame-texture';
import { FullscreenPass } from '../passes/fullscreen-pass';
import { COPY_SHADER, outputShader } from '../passes/output-shader';
import { PassList } from '../passes/pass-list';
import { ViewList, type View } from '../view';
import type { ViewPicture } from '../view-picture';
import { ViewTarget } from '../view-target';
import type { CaptureOptions } from './options';
import { TiledPasses } from './tiled-passes';
import { cutIntoTiles, type Tiling } from './tiling';

/** Draws one capture, tile by tile. Use it between `gpu.begin` and `gpu.submit`. */
export class TileRenderer {
  readonly tiling: Tiling;
  readonly faults: Faults;
  /** What the view was drawn with. Every tile draws the same things. */
  resources: object[] = [];
  readonly #gpu: Gpu;
  readonly #view: View;
  readonly #pixelRatio: number;
  readonly #compositor: Compositor;
  readonly #passes: PassList;
  readonly #parts: Releasable[] = [];

  constructor(gpu: Gpu, request: FrameRequest, view: View, options: Required<CaptureOptions>) {
    this.tiling = cutIntoTiles(options);
    this.faults = request.faults.branch();
    this.#gpu = gpu;
    this.#view = view;
    this.#pixelRatio = options.pixelRatio;
    this.#passes = new PassList(gpu, this.faults);
    this.#compositor = this.#own(new Compositor(gpu, request));
    this.#compositor.composition.followScreen();
    Object.assign(this.#compositor.composition, { opaque: !options.alpha, faults: this.faults });
  }

  /** Submits every tile, and starts reading each, as premultiplied sRGB. */
  draw(): Promise<Pixels>[] {
    const { tiles } = this.tiling;
    const output = this.#createOutput();
    const { runsEffects } = this.#compositor.composition;
    const drawTile = tiles.length > 1 && runsEffects ? this.#applyEffects(output) : undefined;
    return tiles.map((tile, index) => {
      if (drawTile) drawTile(index);
      else this.#drawView(tile, output);
      return this.#gpu.backend.readPixels(output.handle);
    });
  }

  release(): void {
    for (const part of this.#parts) part.release();
  }

  #own<Part extends Releasable>(part: Part): Part {
    this.#parts.push(part);
    return part;
  }

  #createOutput(): DeviceTexture {
    const { tile } = this.tiling;
    const texture = this.#gpu.createTexture({ label: 'Capture', format: 'rgba8unorm', ...tile, drawable: true });
    this.#own({ release: () => this.#gpu.release(texture.handle) });
    return texture;
  }

  /** A tile is the whole view, with a viewport that leaves all the rest outside its destination. */
  #drawView(tile: Rectangle, destination: DeviceTexture): void {
    const whole = { x: -tile.x, y: -tile.y, ...this.tiling.size };
    this.#drawAt(whole, this.#pixelRatio, destination);
    const view = this.#compositor.firstView;
    if (!view?.hasGlass || view.overviewLevel || this.tiling.tiles.length === 1) return;

    // Glass shows what lies in other tiles too. It reads that from the whole view, drawn small enough to fit one.
    view.overviewLevel = Math.ceil(Math.log2(Math.max(whole.width / tile.width, whole.height / tile.height)));
    const scale = 2 ** -view.overviewLevel;
    const [width, height] = [whole.width, whole.height].map((side) => Math.ceil(side * scale));
    view.isOverview = true;
    this.#drawAt({ x: 0, y: 0, width, height }, this.#pixelRatio * scale, destination);
    view.isOverview = false;
    this.#drawAt(whole, this.#pixelRatio, destination);
  }

  #drawAt({ x, y, width, height }: Rectangle, ratio: number, destination: DeviceTexture): void {
    const viewport = { x: x / ratio, y: y / ratio, width: width / ratio, height: height / ratio };
    const views = new ViewList();
    views.add({ ...this.#view, viewport }, 1);
    this.#compositor.firstView?.picture.extras.forEach((texture) => texture.recycle());
    this.#compositor.addPasses(this.#passes, views, destination, ratio);
    this.#compositor.keepLight();
    this.#compositor.firstView?.picture.extras.forEach((texture) => texture.keep());
    this.#passes.run();
    if (!x && !y) this.resources = resourcesOf(this.#gpu.listQueued([]), this.#gpu.ledger);
    this.#gpu.flush();
  }

  /** Gathers the light of all tiles, and runs the effects on it. Returns the function that tone maps one tile. */
  #applyEffects(output: DeviceTexture): (index: number) => void {
    const gpu = this.#gpu;
    const { composition } = this.#compositor;
    const { effects, toneMapping, opaque } = composition;
    const stored = new ViewTarget();
    composition.describeLight(gpu, stored);
    stored.pixelRatio = this.#pixelRatio;
    composition.runsEffects = false;
    const passes = this.#own(new TiledPasses(gpu, this.faults));
    const gathered = this.#gather(passes, stored, output);
    const picture = this.#own(new EffectChain(gpu)).addPasses(passes, effects, gathered, stored, this.faults);

    const pass = this.#own(new FullscreenPass(gpu, 'output', outputShader(toneMapping, 'srgb', 'limited', false)));
    pass.draw.settings.set('gain', 1 / stored.displayScale);
    pass.draw.settings.set('background', this.#compositor.firstView?.attachments.background ?? 0);
    const draw = passes.prepare(pass.read(0, picture.light).read(1, picture.toneMask));
    const clear = [0, 0, 0, opaque ? 1 : 0];
    return (index) => {
      gpu.queue({ label: 'Clear', colors: [{ target: output.handle, clear }], draws: [], drawCount: 0 });
      passes.drawTile(draw, this.tiling, index, output, 0);
    };
  }

  /** Draws each tile to `scratch`, and copies all the textures that effects read of it. */
  #gather(passes: TiledPasses, { format }: ViewTarget, scratch: DeviceTexture): ViewPicture {
    const gpu = this.#gpu;
    const { size, tiles } = this.tiling;
    const whole = {
      light: new FrameTexture(gpu, 'Capture').describe(format, size.width, size.height),
      toneMask: new FrameTexture(gpu, 'Capture mask').describe(TONE_MASK_FORMAT, size.width, size.height),
      extras: new Map<string | number, FrameTexture>(),
    };
    const copy = this.#own(new FullscreenDraw(gpu, COPY_SHADER));
    const gather = ({ texture, width, height }: FrameTexture, into: FrameTexture, layer: number): void => {
      copy.bind(0, texture);
      copy.queue(passes.arrayOf(into), 0, layer, { x: 0, y: 0, width, height });
      gpu.flush();
    };
    tiles.forEach((tile, index) => {
      this.#drawView(tile, scratch);
      const picture = this.#compositor.firstView?.picture;
      if (!picture) return;
      gather(picture.light, whole.light, index);
      gather(picture.toneMask, whole.toneMask, index);
      for (const [name, part] of picture.extras) {
        const into = whole.extras.get(name) ?? new FrameTexture(gpu, part.name);
        whole.extras.set(name, into.describe(part.format, size.width, size.height));
        gather(part, into, index);
        part.recycle();
      }
    });
    return whole;
  }
}
