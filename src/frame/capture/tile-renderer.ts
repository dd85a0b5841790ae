import type { Pixels, Rectangle, TextureFormat } from '../../backend/resources';
import { FullscreenDraw } from '../../gpu/fullscreen-draw';
import type { DeviceTexture, Gpu } from '../../gpu/gpu';
import type { Releasable } from '../../gpu/releasable';
import { resourcesOf } from '../../gpu/spoilage';
import { TransientCache } from '../../gpu/transient-cache';
import { Compositor } from '../compositor';
import { ADD_PASSES } from '../effect';
import type { Faults } from '../faults';
import type { FrameRequest } from '../frame-request';
import { FrameTexture } from '../passes/frame-texture';
import { FullscreenPass } from '../passes/fullscreen-pass';
import { COPY_SHADER, outputShader } from '../passes/output-shader';
import { PassList } from '../passes/pass-list';
import { ViewList, type View } from '../view';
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
  readonly #request: FrameRequest;
  readonly #view: View;
  readonly #pixelRatio: number;
  readonly #compositor: Compositor;
  readonly #passes: PassList;
  readonly #parts: Releasable[] = [];

  constructor(gpu: Gpu, request: FrameRequest, view: View, options: Required<CaptureOptions>) {
    this.tiling = cutIntoTiles(options);
    this.faults = request.faults.branch();
    this.#gpu = gpu;
    this.#request = request;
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
    const output = this.#createTile('rgba8unorm');
    const drawTile = tiles.length > 1 && this.#request.effects.length ? this.#applyEffects(output) : undefined;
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

  #createTile(format: TextureFormat): DeviceTexture {
    const texture = this.#gpu.createTexture({ label: 'Capture', format, ...this.tiling.tile, drawable: true });
    this.#own({ release: () => this.#gpu.release(texture.handle) });
    return texture;
  }

  /** A tile is the whole view, with a viewport that leaves all the rest outside its destination. */
  #drawView({ x, y }: Rectangle, destination: DeviceTexture): void {
    const { width, height } = this.tiling.size;
    const ratio = this.#pixelRatio;
    const viewport = { x: -x / ratio, y: -y / ratio, width: width / ratio, height: height / ratio };
    const views = new ViewList();
    views.add({ ...this.#view, viewport }, 1);
    this.#compositor.addPasses(this.#passes, views, destination, ratio);
    this.#passes.run();
    if (!x && !y) this.resources = resourcesOf(this.#gpu.listQueued([]), this.#gpu.ledger);
    this.#gpu.flush();
  }

  /** Gathers the light of all tiles, and runs the effects on it. Returns the function that tone maps one tile. */
  #applyEffects(output: DeviceTexture): (index: number) => void {
    const gpu = this.#gpu;
    const { faults } = this;
    const { effects, exposure, toneMapping } = this.#request;
    const stored = new ViewTarget();
    this.#compositor.composition.describeLight(gpu, stored);
    const passes = this.#own(new TiledPasses(gpu, faults));
    let light = this.#gatherLight(passes, stored);
    for (const effect of effects) {
      try {
        light = effect[ADD_PASSES](passes, light, this.#own(new TransientCache(gpu)), stored.lightScale);
      } catch (error) {
        faults.report(error);
      }
    }

    const pass = this.#own(new FullscreenPass(gpu, 'output', outputShader(toneMapping))).read(0, light);
    pass.draw.settings.set('gain', exposure / stored.lightScale);
    const draw = passes.prepare(pass);
    const clear = [0, 0, 0, this.#compositor.composition.opaque ? 1 : 0];
    return (index) => {
      gpu.queue({ label: 'Clear', colors: [{ target: output.handle, clear }], draws: [], drawCount: 0 });
      passes.drawTile(draw, this.tiling, index, output, 0);
    };
  }

  #gatherLight(passes: TiledPasses, { format, lightScale }: ViewTarget): FrameTexture {
    const gpu = this.#gpu;
    const { size, tiles } = this.tiling;
    const light = new FrameTexture(gpu, 'Capture').describe(format, size.width, size.height);
    const tileLight = this.#createTile(format);
    const copy = this.#own(new FullscreenDraw(gpu, COPY_SHADER));
    copy.bind(0, tileLight);
    Object.assign(this.#compositor.composition, { output: 'unclipped', gain: lightScale, effects: [] });
    tiles.forEach((tile, index) => {
      this.#drawView(tile, tileLight);
      copy.queue(passes.arrayOf(light), 0, index);
      gpu.flush();
    });
    return light;
  }
}
