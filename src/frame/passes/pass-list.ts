import type { ColorAttachment, DepthAttachment, Pass } from '../../backend/pass';
import type { Version } from '../../base/version';
import { DrawList } from '../../gpu/draw-list';
import type { Gpu, PassFilter } from '../../gpu/gpu';
import { hasStencil, STENCIL_ZERO } from '../depth-format';
import type { Faults } from '../faults';
import type { ColorTarget, FramePass } from './frame-pass';
import { FrameTexture } from './frame-texture';

const NO_COLORS: readonly ColorAttachment[] = [];

/** What the list keeps for one frame pass, so that a steady frame allocates nothing and can be replayed. */
class Encoding implements PassFilter {
  readonly draws = new DrawList();
  readonly colors = [{} as ColorAttachment];
  readonly colorsAndMask = [this.colors[0], {} as ColorAttachment];
  readonly depth = {} as DepthAttachment;
  readonly pass: Pass = { label: '', colors: NO_COLORS, draws: this.draws.draws, drawCount: 0 };
  /** Whether anything reads the attachments after this pass. */
  storesColor = false;
  storesToneMask = false;
  storesDepth = false;
  filter: PassFilter | undefined;
  /** What it adds to the statistics, if it runs. */
  drawCalls = 0;
  triangles = 0;
  readonly #gpu: Gpu;

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
  }

  mustRun(pass: Pass, version: Version): boolean {
    if (this.filter && !this.filter.mustRun(pass, version)) return false;
    const { cost } = this.#gpu.client;
    cost.drawCalls += this.drawCalls;
    cost.triangles += this.triangles;
    return true;
  }
}

/**
 * The passes that draw to one destination, in order. From what each reads and writes, it works out which are needed,
 * which attachments can be discarded, and when a texture's memory is free for another.
 */
export class PassList {
  readonly #gpu: Gpu;
  readonly #faults: Faults;
  readonly #encodings = new WeakMap<FramePass, Encoding>();
  /** The first `#count` entries count. A pass that isn't needed is replaced by `undefined`. */
  readonly #passes: (FramePass | undefined)[] = [];
  readonly #conditions: ((() => boolean) | undefined)[] = [];
  #count = 0;

  constructor(gpu: Gpu, faults: Faults) {
    this.#gpu = gpu;
    this.#faults = faults;
  }

  /** A pass that has a `condition` runs only if that holds when its turn comes. It must not join a neighbour. */
  add(pass: FramePass, condition?: () => boolean): void {
    this.#conditions[this.#count] = condition;
    if (!this.#encodings.has(pass)) this.#encodings.set(pass, new Encoding(this.#gpu));
    this.#passes[this.#count++] = pass;
  }

  /** How many have been listed. */
  get count(): number {
    return this.#count;
  }

  get(index: number): FramePass {
    return this.#passes[index]!;
  }

  has(pass: FramePass): boolean {
    return this.#passes.includes(pass);
  }

  /** Records the passes that are needed, queues them on the device, and empties the list. */
  run(): void {
    this.#run(true);
  }

  /** As `run`, but it queues none of them. Recording them compiles and uploads all that they need. */
  dryRun(): void {
    this.#run(false);
  }

  #run(queues: boolean): void {
    const passes = this.#passes;
    this.#dropUnneeded();
    for (let first = 0, end = 1; first < this.#count; first = end++) {
      if (!passes[first]) continue;
      while (end < this.#count && continues(passes[end - 1]!, passes[end])) end++;
      if (this.#conditions[first]?.() ?? true) {
        const encoding = this.#record(first, end);
        if (queues) this.#gpu.queue(encoding.pass, encoding);
      }
      for (let i = first; i < end; i++) forEachTexture(passes[i]!, recycleAfter);
    }
    passes.fill(undefined);
    this.#count = 0;
  }

  /** Walks backwards, so that each pass is judged once all that could read it have been. */
  #dropUnneeded(): void {
    for (let i = this.#count - 1; i >= 0; i--) {
      const pass = this.#passes[i]!;
      const { color, toneMask, depth, reads } = pass;
      const encoding = this.#encodings.get(pass)!;
      encoding.storesColor = isNeeded(color);
      encoding.storesToneMask = isNeeded(toneMask);
      encoding.storesDepth = isNeeded(depth);
      if (!encoding.storesColor && !encoding.storesDepth && !isNeeded(pass.resolve)) {
        this.#passes[i] = undefined;
        continue;
      }
      forEachTexture(pass, noteLastPass);
      for (let k = 0; k < reads.length; k++) reads[k].needed = true;
      if (color instanceof FrameTexture && !pass.clearColor) color.needed = true;
      if (toneMask && !pass.clearColor) toneMask.needed = true;
      if (depth && pass.clearDepth === undefined) depth.needed = true;
    }
  }

  /** Records a run of passes with the same attachments as one pass of the backend. */
  #record(first: number, end: number): Encoding {
    const opening = this.#passes[first]!;
    const closing = this.#passes[end - 1]!;
    const encoding = this.#encodings.get(opening)!;
    const { draws } = encoding;
    encoding.filter = opening.filter;
    encoding.drawCalls = encoding.triangles = 0;
    draws.clear();
    for (let i = first; i < end; i++) {
      const pass = this.#passes[i]!;
      const { count, triangles } = draws;
      forEachTexture(pass, borrow);
      try {
        pass.record(draws);
      } catch (error) {
        this.#faults.report(error);
      }
      draws.flush();
      if (pass.kind === 'copy' || pass.kind === 'effect' || pass.kind === 'output') continue;
      encoding.drawCalls += draws.count - count;
      encoding.triangles += draws.triangles - triangles;
    }
    draws.finish();
    describe(encoding, opening, closing, this.#encodings.get(closing)!);
    return encoding;
  }
}

/** Whether `next` can go on in the same backend pass as `last`. That spares a tiled GPU a store and a load. */
function continues(last: FramePass, next: FramePass | undefined): boolean {
  if (!next || last.resolve || next.clearColor || next.clearDepth !== undefined) return false;
  const sameDepth = next.depth === last.depth && next.depthLayer === last.depthLayer;
  const sameColor = next.color === last.color && next.colorMip === last.colorMip;
  return sameDepth && sameColor && next.viewport === last.viewport;
}

function describe(encoding: Encoding, opening: FramePass, closing: FramePass, closingEncoding: Encoding): void {
  const { storesColor, storesToneMask, storesDepth } = closingEncoding;
  const { pass, draws, depth, colors, colorsAndMask } = encoding;
  pass.label = opening.name;
  pass.colors = opening.toneMask ? colorsAndMask : opening.color ? colors : NO_COLORS;
  pass.depth = opening.depth && depth;
  pass.viewport = opening.viewport;
  pass.drawCount = draws.count;
  pass.version = draws.version;
  if (opening.color) {
    colors[0].target = opening.color.handle;
    colors[0].mip = opening.colorMip;
    colors[0].clear = opening.clearColor;
    colors[0].resolve = closing.resolve?.handle;
    colors[0].discard = !storesColor;
  }
  if (opening.toneMask) {
    const mask = colorsAndMask[1];
    mask.target = opening.toneMask.handle;
    mask.clear = opening.clearToneMask;
    mask.resolve = closing.resolveToneMask?.handle;
    mask.discard = !storesToneMask;
  }
  if (opening.depth) {
    depth.target = opening.depth.handle;
    depth.layer = opening.depthLayer;
    depth.clear = opening.clearDepth;
    depth.discard = !storesDepth;
    pass.stencilReference = hasStencil(opening.depth.format) ? STENCIL_ZERO : undefined;
    depth.clearStencil = opening.clearDepth === undefined ? undefined : pass.stencilReference;
  }
}

function isNeeded(target: ColorTarget | undefined): boolean {
  return target instanceof FrameTexture ? target.needed || target.kept : !!target;
}

function forEachTexture(pass: FramePass, visit: (texture: FrameTexture, pass: FramePass) => void): void {
  const { reads, color, resolve, toneMask, resolveToneMask, depth } = pass;
  for (let i = 0; i < reads.length; i++) visit(reads[i], pass);
  if (color instanceof FrameTexture) visit(color, pass);
  if (resolve) visit(resolve, pass);
  if (toneMask) visit(toneMask, pass);
  if (resolveToneMask) visit(resolveToneMask, pass);
  if (depth) visit(depth, pass);
}

function noteLastPass(texture: FrameTexture, pass: FramePass): void {
  texture.lastPass ??= pass;
}

function borrow(texture: FrameTexture): void {
  texture.borrow();
}

function recycleAfter(texture: FrameTexture, pass: FramePass): void {
  if (texture.lastPass !== pass) return;
  texture.lastPass = undefined;
  texture.needed = false;
  if (!texture.kept) texture.recycle();
}
