import { DiptychError } from '../../backend/error';
import type { Rectangle } from '../../backend/resources';
import type { DeviceTexture, Gpu } from '../../gpu/gpu';
import type { DeviceImage } from '../quads/images';
import type { Line, TextCanvas } from './text-canvas';

export const PAGE_SIDE = 1024;
const PAGE_AREA = PAGE_SIDE * PAGE_SIDE;
const SMALLEST_SIDE = 128;
const MAX_PAGES = 64;
/** Shelves come in steps of this height, so that lines of about one size share them. */
const SHELF_STEP = 8;

/** A line, or a piece of one too large for a page, as it lies in the atlas. */
export interface Patch {
  readonly page: Page;
  readonly region: Rectangle;
  /** Its top left, in texels from the left end of the line's baseline. */
  readonly left: number;
  readonly top: number;
  readonly scale: number;
  readonly color: number;
  lastFrame: number;
}

class Page implements DeviceImage {
  readonly id: number;
  readonly texture: DeviceTexture;
  /** The free end of each shelf. */
  #shelves: Rectangle[] = [];
  #bottom = 0;

  constructor(gpu: Gpu, index: number, side: number) {
    this.id = ~index;
    this.texture = gpu.createTexture({ label: 'Text', format: 'rgba8unorm-srgb', width: side, height: side });
  }

  allocate(width: number, height: number): Rectangle | undefined {
    const side = this.texture.width;
    const step = Math.ceil(height / SHELF_STEP) * SHELF_STEP;
    let shelf = this.#shelves.find((free) => free.width >= width && free.height >= step && free.height <= 1.5 * step);
    if (!shelf) {
      if (width > side || this.#bottom + step > side) return undefined;
      this.#shelves.push((shelf = { x: 0, y: this.#bottom, width: side, height: step }));
      this.#bottom += step;
    }
    shelf.x += width;
    shelf.width -= width;
    return { x: shelf.x - width, y: shelf.y, width, height };
  }

  empty(): void {
    this.#shelves = [];
    this.#bottom = 0;
  }
}

/**
 * Rasterised lines on one device. Whole lines are kept, not glyphs, so joining, ligatures and mixed directions are
 * the browser's own. Nothing is evicted within a frame. Between frames, once more is stale than in use, it starts over.
 */
export class TextAtlas {
  readonly #gpu: Gpu;
  readonly #pages: Page[] = [];
  readonly #patches = new Map<string, Patch[]>();
  #canvas!: TextCanvas;
  #frame = 0;
  /** In texels: all patches, and those that the frame has asked for. */
  #filled = 0;
  #live = 0;
  #overflowed = false;
  #firstSide = PAGE_SIDE;

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
  }

  /** The first page is only about as large as the view, since a page may hold a hundred small canvases. */
  begin(canvas: TextCanvas, view: { readonly width: number; readonly height: number }): void {
    const side = 2 ** Math.ceil(Math.log2(Math.max(view.width, view.height, SMALLEST_SIDE)));
    this.#firstSide = Math.min(side, PAGE_SIDE);
    const stale = this.#filled - this.#live;
    const tolerated = this.#overflowed ? 0 : Math.max(this.#live, PAGE_AREA / 4);
    if (canvas !== this.#canvas || stale > tolerated) this.#empty();
    this.#canvas = canvas;
    this.#frame++;
    this.#live = 0;
    this.#overflowed = false;
  }

  /** The patch that shows `area` of a line, drawn `scale` times its font's size. */
  patch(line: Line, scale: number, color: number, area: Rectangle): Patch {
    const known = this.#patches.get(line.key);
    let patch: Patch | undefined;
    for (let i = 0; known && !patch && i < known.length; i++) {
      const each = known[i];
      if (each.scale === scale && each.color === color && each.left === area.x && each.top === area.y) patch = each;
    }
    patch ??= this.#add(line, scale, color, area);
    if (patch.lastFrame !== this.#frame) this.#live += area.width * area.height;
    patch.lastFrame = this.#frame;
    return patch;
  }

  release(): void {
    for (const { texture } of this.#pages) this.#gpu.release(texture.handle);
  }

  #add(line: Line, scale: number, color: number, area: Rectangle): Patch {
    let page: Page | undefined;
    let region: Rectangle | undefined;
    for (let i = 0; !region; i++) {
      if (i === MAX_PAGES) {
        this.#overflowed = true;
        throw new DiptychError('too-large', `The frame's text fills all ${MAX_PAGES} atlas pages. Draw less.`);
      }
      page = this.#pages[i] ??= new Page(this.#gpu, i, i ? PAGE_SIDE : this.#firstSide);
      region = page.allocate(area.width, area.height);
    }
    this.#gpu.writeTexture(page!.texture, this.#canvas.rasterise(line, scale, color, area), region);
    const patch = { page: page!, region, left: area.x, top: area.y, scale, color, lastFrame: 0 };
    this.#patches.set(line.key, [...(this.#patches.get(line.key) ?? []), patch]);
    this.#filled += area.width * area.height;
    return patch;
  }

  /** Keeps as many pages as the last frame's text will fill before the atlas next starts over. */
  #empty(): void {
    const startsSmall = this.#pages.length > 0 && this.#pages[0].texture.width < PAGE_SIDE;
    const spare = this.#pages.splice((startsSmall ? 2 : 1) + Math.floor((4 * this.#live) / PAGE_AREA));
    for (const { texture } of spare) this.#gpu.release(texture.handle);
    for (const page of this.#pages) page.empty();
    this.#patches.clear();
    this.#filled = 0;
  }
}
