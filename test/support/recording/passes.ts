/** The rules for passes and draws. */
import type { ColorAttachment, DepthAttachment, Draw, Limits, Pass, Rectangle } from '../../../src/backend';
import type { TextureBinding } from '../../../src/backend';
import { describeLayout, vertexEnd } from './pipelines';
import type { Recorded, RecordedDraw, RecordedPass, RecordedPipeline } from './records';
import type { RecordedSurface, RecordedTexture } from './records';
import { demand, isWhole, live } from './records';
import { checkImage, isDepth, levelSize } from './resources';

type Owned = ReadonlySet<Recorded>;
type Attachment = ColorAttachment | DepthAttachment;

/** What the attachments of a pass must agree on, and their formats. */
interface Target {
  readonly format: string;
  readonly width: number;
  readonly height: number;
  readonly samples: number;
}

const WHITE = [1, 1, 1, 1];

/** What each pass held when it last gave a version. */
const versions = new WeakMap<Pass, { owned: Owned; version: number; values: unknown[] }>();

export function surfaceOf({ colors }: Pass): RecordedSurface | undefined {
  return colors[0]?.target?.kind === 'surface' ? (colors[0].target as RecordedSurface) : undefined;
}

export function checkSurfaceOrder(passes: readonly Pass[]): void {
  const seen: RecordedSurface[] = [];
  for (const pass of passes) {
    const surface = surfaceOf(pass);
    if (!surface || surface === seen[0]) continue;
    demand(!seen.includes(surface), pass.label, 'returns to a surface after a pass to another');
    demand(pass.colors[0].clear, pass.label, "is a submit's first pass to a surface, but doesn't clear it");
    seen.unshift(surface);
  }
}

export function checkPass(pass: Pass, owned: Owned, limits: Limits): void {
  const { label, colors, depth, viewport, scissor, stencilReference = 0, draws, drawCount } = pass;
  const colorTargets = colors.map((color) => checkColor(label, color, owned, limits));
  const depthTarget = depth && checkDepth(label, depth, owned);
  const targets = depthTarget ? [...colorTargets, depthTarget] : colorTargets;
  const [first] = targets;
  demand(first, label, 'has no attachment');
  demand(colors.length <= 4, label, 'has more than 4 colour attachments');
  const alone = targets.length === 1 || targets.every(({ format }) => format !== 'canvas');
  demand(alone, label, 'has another attachment beside a surface');
  const agree = targets.every((target) => sameSize(target, first) && target.samples === first.samples);
  demand(agree, label, 'its attachments differ in size or samples');
  if (viewport) checkRectangle(label, 'viewport', viewport, first);
  if (scissor) checkRectangle(label, 'scissor', scissor, first);
  demand(isWhole(stencilReference, 0, 255), label, `its stencil reference, ${stencilReference}, is not a byte`);

  demand(isWhole(drawCount, 0, draws.length), label, `has no ${drawCount} draws`);
  const colorFormats = colorTargets.map(({ format }) => format).join();
  for (const draw of draws.slice(0, drawCount) as RecordedDraw[]) {
    const pipeline = live(owned, draw.pipeline, 'pipeline');
    const subject = `${label}, drawing ${pipeline.label}`;
    const formatsFit = pipeline.colorFormats.join() === colorFormats && pipeline.depth?.format === depthTarget?.format;
    const fits = formatsFit && pipeline.samples === first.samples;
    demand(fits, subject, 'the pipeline and the attachments differ in format, samples or depth');
    checkGroups(subject, pass, draw, owned);
    for (const [start, count] of rangesOf(draw)) checkVertices(subject, draw, owned, start, count);
  }
  checkVersion(pass, owned);
}

/** The pass as it is now, without the draws of failed pipelines. */
export function copyPass(pass: Pass): RecordedPass {
  const { colors, depth, viewport, scissor } = pass;
  const draws = pass.draws
    .slice(0, pass.drawCount)
    .map(copyDraw)
    .filter(({ pipeline }) => !pipeline.failure);
  return {
    ...pass,
    colors: colors.map((color) => ({ ...color, clear: color.clear && Array.from(color.clear) })),
    depth: depth && { ...depth },
    viewport: viewport && { ...viewport },
    scissor: scissor && { ...scissor },
    draws,
    drawCount: draws.length,
  };
}

/** No shader runs here. A texture reads as its clear colour, or as opaque white once anything has been drawn to it. */
export function paint({ colors, depth, draws }: RecordedPass): void {
  const drawn = draws.some((draw) => draw.instanceCount && rangesOf(draw).some(([, count]) => count));
  for (const color of colors) {
    if (color.target.kind === 'surface') continue;
    const texture = color.target as RecordedTexture;
    if (color.clear) texture.fill = Array.from(color.clear);
    if (drawn) texture.fill = WHITE;
    if (color.resolve) {
      (color.resolve as RecordedTexture).fill = texture.fill;
      noteDiscard({ target: color.resolve });
    }
    noteDiscard(color);
  }
  if (depth) noteDiscard(depth);
}

function noteDiscard({ target, mip = 0, layer = 0, discard }: Attachment): void {
  const { discarded } = target as RecordedTexture;
  if (discard) discarded.add(`${mip},${layer}`);
  else discarded.delete(`${mip},${layer}`);
}

function rangesOf({ first, count, ranges }: Draw): [first: number, count: number][] {
  if (!ranges) return [[first, count]];
  return Array.from({ length: ranges.length }, (_, i) => [ranges.firsts[i], ranges.counts[i]]);
}

function copyDraw(draw: Draw): RecordedDraw {
  const { bindingLayouts, vertexLayouts } = draw.pipeline as RecordedPipeline;
  const { pipeline, indexBuffer, indexFormat, first, count, ranges, instanceCount } = draw;
  const bindings = draw.bindings.slice(0, bindingLayouts.length);
  const vertexBuffers = draw.vertexBuffers.slice(0, vertexLayouts.length);
  const vertexOffsets = draw.vertexOffsets.slice(0, vertexLayouts.length);
  const copy = {
    pipeline,
    bindings,
    vertexBuffers,
    vertexOffsets,
    indexBuffer,
    indexFormat,
    first,
    count,
    ranges: ranges && { ...ranges, firsts: ranges.firsts.slice(), counts: ranges.counts.slice() },
    instanceCount,
  };
  return copy as RecordedDraw;
}

function checkColor(label: string, color: ColorAttachment, owned: Owned, limits: Limits): Target {
  const { clear, resolve, discard } = color;
  const isColor = !clear || (clear.length === 4 && Array.from(clear).every(Number.isFinite));
  demand(isColor, label, 'its clear colour is not four numbers');
  if (color.target?.kind === 'surface') {
    const { width, height } = live(owned, color.target, 'surface').canvas;
    const fits = [width, height].every((side) => isWhole(side, 1, limits.maxTextureSize));
    demand(fits, label, `its canvas, at ${width}×${height}, is empty or too large`);
    demand(!resolve && !discard, label, 'resolves or discards a surface');
    return { format: 'canvas', width, height, samples: 1 };
  }

  const target = checkAttachment(label, color, !!clear, owned);
  demand(!isDepth(target.format), label, 'its colour attachment holds depth');
  if (resolve) {
    const resolved = checkAttachment(label, { target: resolve }, true, owned);
    const is2d = (resolve as RecordedTexture).dimension === '2d';
    const fits = is2d && resolved.format === target.format && resolved.samples === 1 && sameSize(resolved, target);
    demand(fits && target.samples > 1, label, 'it must resolve 4 samples to a 2D texture of their format and size');
  }
  return target;
}

function checkDepth(label: string, depth: DepthAttachment, owned: Owned): Target {
  const { clear, clearStencil } = depth;
  const { format } = live(owned, depth.target, 'texture');
  const hasStencil = format.includes('stencil');
  demand(isDepth(format), label, 'its depth attachment holds colour');
  demand(clear === undefined || (clear >= 0 && clear <= 1), label, `can't clear depth to ${clear}`);
  const stencilFits = clearStencil === undefined || (hasStencil && isWhole(clearStencil, 0, 255));
  demand(stencilFits, label, `can't clear the stencil of ${format} to ${clearStencil}`);
  return checkAttachment(label, depth, clear !== undefined && (!hasStencil || clearStencil !== undefined), owned);
}

function checkAttachment(label: string, attachment: Attachment, cleared: boolean, owned: Owned): Target {
  const { mip = 0, layer = 0 } = attachment;
  const texture = live(owned, attachment.target, 'texture');
  demand(texture.drawable || texture.samples > 1, texture.label, 'is drawn to, but is not drawable');
  checkImage(texture, mip, layer);
  demand(cleared || !texture.discarded.has(`${mip},${layer}`), label, `keeps ${texture.label}, which was discarded`);
  const [width, height] = levelSize(texture, mip);
  return { format: texture.format, width, height, samples: texture.samples };
}

function sameSize(a: Target, b: Target): boolean {
  return a.width === b.width && a.height === b.height;
}

function checkRectangle(label: string, name: string, rectangle: Rectangle, { width, height }: Target): void {
  const across = isWhole(rectangle.x, 0, width) && isWhole(rectangle.width, 0, width - rectangle.x);
  const down = isWhole(rectangle.y, 0, height) && isWhole(rectangle.height, 0, height - rectangle.y);
  demand(across && down, label, `its ${name}, ${JSON.stringify(rectangle)}, is not whole pixels of ${width}×${height}`);
}

function checkGroups(subject: string, { colors, depth }: Pass, draw: RecordedDraw, owned: Owned): void {
  const written = [...colors, depth, ...colors.map(({ resolve }) => resolve && { target: resolve, mip: 0 })];
  const shown = new Map<RecordedTexture, number | undefined>();
  draw.pipeline.bindingLayouts.forEach((expected, group) => {
    demand(draw.bindings[group], subject, `has no bindings for group ${group}`);
    const { layout, resources } = live(owned, draw.bindings[group], 'bindings');
    if (layout !== expected) {
      const [given, wanted] = [layout, expected].map(describeLayout);
      demand(given === wanted, subject, `group ${group} is ${given}, not ${wanted}`);
    }
    layout.forEach((slot, i) => {
      if (slot.kind === 'uniform') return void live(owned, resources[i], 'buffer');
      const { texture: handle, mip } = resources[i] as TextureBinding;
      const texture = live(owned, handle, 'texture');
      // WebGL2 can't hide a layer from shaders, so only another mip is safe to read.
      const loops = written.some(
        (attached) => attached?.target === texture && (mip ?? attached.mip ?? 0) === (attached.mip ?? 0),
      );
      demand(!loops, subject, `reads ${texture.label} while drawing to it`);
      demand(!texture.discarded.size, subject, `reads ${texture.label} after a pass discarded it`);
      demand(
        !shown.has(texture) || shown.get(texture) === mip,
        subject,
        `shows ${texture.label} at two different mips`,
      );
      shown.set(texture, mip);
    });
  });
}

function checkVertices(subject: string, draw: RecordedDraw, owned: Owned, first: number, count: number): void {
  const { instanceCount } = draw;
  const counts = [first, count, instanceCount];
  demand(
    counts.every((value) => isWhole(value, 0, 2 ** 31 - 1)),
    subject,
    `first, count and instances are ${counts}`,
  );
  const perVertex = draw.pipeline.vertexLayouts.some(({ step }) => step === 'vertex');
  demand(perVertex || !draw.indexBuffer, subject, 'has indices, but no per-vertex attribute');
  const steps = {
    vertex: draw.indexBuffer ? indexedVertices(subject, draw, owned, first, first + count) : first + count,
    instance: instanceCount,
  };
  draw.pipeline.vertexLayouts.forEach((layout, slot) => {
    demand(draw.vertexBuffers[slot], subject, `has no vertex buffer in slot ${slot}`);
    const { label, usage, size } = live(owned, draw.vertexBuffers[slot], 'buffer');
    const offset = draw.vertexOffsets[slot];
    demand(usage === 'vertex', subject, `takes vertices from the ${usage} buffer ${label}`);
    demand(isWhole(offset, 0, size, 4), subject, `its offset in ${label}, ${offset}, is unaligned or outside`);
    const end = steps[layout.step] && offset + (steps[layout.step] - 1) * layout.stride + vertexEnd(layout);
    demand(end <= size, subject, `reads ${end} bytes of the ${size} in ${label}`);
  });
}

/** One more than the highest index that the draw reads. */
function indexedVertices(subject: string, draw: RecordedDraw, owned: Owned, first: number, end: number): number {
  const { label, usage, bytes } = live(owned, draw.indexBuffer, 'buffer');
  const indices = draw.indexFormat === 'uint16' ? new Uint16Array(bytes.buffer) : new Uint32Array(bytes.buffer);
  demand(usage === 'index', subject, `takes indices from the ${usage} buffer ${label}`);
  demand(end <= indices.length, subject, `reads ${end} indices of the ${indices.length} in ${label}`);
  let highest = -1;
  for (let i = first; i < end; i++) highest = Math.max(highest, indices[i]);
  demand(
    draw.indexFormat === 'uint32' || highest < 0xffff,
    subject,
    'uses index 65535, which WebGL2 takes as a restart',
  );
  return highest + 1;
}

function checkVersion(pass: Pass, owned: Owned): void {
  const { label, version } = pass;
  if (version === undefined) return;
  const values = pass.draws
    .slice(0, pass.drawCount)
    .flatMap((draw) => Object.values({ ...copyDraw(draw), ranges: rangesOf(draw).flat() }).flat());
  const last = versions.get(pass);
  if (last?.owned === owned && last.version === version) {
    const same = values.length === last.values.length && values.every((value, i) => value === last.values[i]);
    demand(same, label, `its draws changed, but its version is still ${version}`);
  }
  versions.set(pass, { owned, version, values });
}
