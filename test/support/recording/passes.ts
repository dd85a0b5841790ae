/** The rules for passes and draws. */
import type { Attachment, Draw, Pass, TextureBinding } from '../../../src/backend';
import { describeLayout, vertexEnd } from './pipelines';
import type { Recorded, RecordedDraw, RecordedPass, RecordedPipeline, RecordedTexture } from './records';
import { demand, isWhole, live } from './records';
import { checkImage, levelSize } from './resources';

type Owned = ReadonlySet<Recorded>;

const WHITE = [255, 255, 255, 255];

/** What each pass held when it last gave a revision. */
const revisions = new WeakMap<Pass, { owned: Owned; revision: number; values: unknown[] }>();

export function checkPass(pass: Pass, owned: Owned): void {
  const { label, color, clearColor, resolve, depth, viewport, draws, drawCount } = pass;
  const [colors, depths] = [color, depth].map((attachment) => attachment && checkAttachment(attachment, owned));
  const first = colors ?? depths;
  demand(first, label, 'has no attachment');
  demand(colors?.format !== 'depth32float', label, 'its colour attachment holds depth');
  demand(!depths || depths.format === 'depth32float', label, 'its depth attachment holds colour');
  const [width, height] = levelSize(first, (color ?? depth)!.mip);
  const isSized = (texture: RecordedTexture, mip = 0): boolean => `${levelSize(texture, mip)}` === `${width},${height}`;
  const agree = !depths || (isSized(depths, depth!.mip) && depths.samples === first.samples);
  demand(agree, label, 'its attachments differ in size or samples');

  const isColor = !clearColor || (clearColor.length === 4 && Array.from(clearColor).every(Number.isFinite));
  demand(isColor, label, 'its clear colour is not four numbers');
  demand(clearColor ?? colors?.fill.length !== 0, label, 'keeps samples that a resolve discarded');
  if (resolve) {
    const target = checkAttachment({ texture: resolve }, owned);
    const fits =
      target.format === colors?.format && target.samples === 1 && target.dimension === '2d' && isSized(target);
    demand(fits && first.samples > 1, label, 'it must resolve 4 samples to a 2D texture of their format and size');
  }
  if (viewport) {
    const across = isWhole(viewport.x, 0, width) && isWhole(viewport.width, 0, width - viewport.x);
    const down = isWhole(viewport.y, 0, height) && isWhole(viewport.height, 0, height - viewport.y);
    demand(
      across && down,
      label,
      `its viewport, ${JSON.stringify(viewport)}, is not whole pixels of ${width}×${height}`,
    );
  }

  demand(isWhole(drawCount, 0, draws.length), label, `has no ${drawCount} draws`);
  for (const draw of draws.slice(0, drawCount)) {
    const pipeline = live(owned, draw.pipeline, 'pipeline');
    const subject = `${label}, drawing ${pipeline.label}`;
    const fits = pipeline.colorFormat === colors?.format && pipeline.samples === first.samples;
    demand(
      fits && !pipeline.depth === !depth,
      subject,
      'the pipeline and the attachments differ in format, samples or depth',
    );
    checkGroups(subject, pass, draw as RecordedDraw, owned);
    checkVertices(subject, draw as RecordedDraw, owned);
  }
  checkRevision(pass, owned);
}

/** The pass as it is now, without the draws of failed pipelines. */
export function copyPass(pass: Pass): RecordedPass {
  const { color, clearColor, depth, viewport } = pass;
  const draws = pass.draws
    .slice(0, pass.drawCount)
    .map(copyDraw)
    .filter(({ pipeline }) => !pipeline.failure);
  return {
    ...pass,
    color: color && { ...color },
    clearColor: clearColor && Array.from(clearColor),
    depth: depth && { ...depth },
    viewport: viewport && { ...viewport },
    draws,
    drawCount: draws.length,
  };
}

/** No shader runs here. A texture reads as its clear colour, or as opaque white once anything has been drawn to it. */
export function paint({ color, clearColor, resolve, draws }: RecordedPass): void {
  const texture = color?.texture as RecordedTexture | undefined;
  if (!texture) return;
  if (clearColor) texture.fill = [...Uint8ClampedArray.from(Array.from(clearColor), (value) => 255 * value)];
  if (draws.some(({ count, instanceCount }) => count && instanceCount)) texture.fill = WHITE;
  if (resolve) [(resolve as RecordedTexture).fill, texture.fill] = [texture.fill, []];
}

function copyDraw(draw: Draw): RecordedDraw {
  const { bindingLayouts, vertexLayouts } = draw.pipeline as RecordedPipeline;
  const { pipeline, indexBuffer, indexFormat, first, count, instanceCount } = draw;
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
    instanceCount,
  };
  return copy as RecordedDraw;
}

function checkAttachment({ texture: handle, mip, layer }: Attachment, owned: Owned): RecordedTexture {
  const texture = live(owned, handle, 'texture');
  demand(texture.drawable || texture.samples > 1, texture.label, 'is drawn to, but is not drawable');
  checkImage(texture, mip, layer);
  return texture;
}

function checkGroups(subject: string, { color, depth, resolve }: Pass, draw: RecordedDraw, owned: Owned): void {
  const written = [color, depth, resolve && { texture: resolve, mip: 0 }];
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
        (target) => target?.texture === texture && (mip ?? target.mip ?? 0) === (target.mip ?? 0),
      );
      demand(!loops, subject, `reads ${texture.label} while drawing to it`);
      demand(
        !shown.has(texture) || shown.get(texture) === mip,
        subject,
        `shows ${texture.label} at two different mips`,
      );
      shown.set(texture, mip);
    });
  });
}

function checkVertices(subject: string, draw: RecordedDraw, owned: Owned): void {
  const { first, count, instanceCount } = draw;
  const counts = [first, count, instanceCount];
  demand(
    counts.every((value) => isWhole(value, 0, 2 ** 31 - 1)),
    subject,
    `first, count and instances are ${counts}`,
  );
  const steps = {
    vertex: draw.indexBuffer ? indexedVertices(subject, draw, owned) : first + count,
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
function indexedVertices(subject: string, draw: RecordedDraw, owned: Owned): number {
  const { label, usage, bytes } = live(owned, draw.indexBuffer, 'buffer');
  const indices = draw.indexFormat === 'uint16' ? new Uint16Array(bytes.buffer) : new Uint32Array(bytes.buffer);
  const end = draw.first + draw.count;
  demand(usage === 'index', subject, `takes indices from the ${usage} buffer ${label}`);
  demand(end <= indices.length, subject, `reads ${end} indices of the ${indices.length} in ${label}`);
  let highest = -1;
  for (let i = draw.first; i < end; i++) highest = Math.max(highest, indices[i]);
  demand(
    draw.indexFormat === 'uint32' || highest < 0xffff,
    subject,
    'uses index 65535, which WebGL2 takes as a restart',
  );
  return highest + 1;
}

function checkRevision(pass: Pass, owned: Owned): void {
  const { label, revision } = pass;
  if (revision === undefined) return;
  const values = pass.draws.slice(0, pass.drawCount).flatMap((draw) => Object.values(copyDraw(draw)).flat());
  const last = revisions.get(pass);
  if (last?.owned === owned && last.revision === revision) {
    const same = values.length === last.values.length && values.every((value, i) => value === last.values[i]);
    demand(same, label, `its draws changed, but its revision is still ${revision}`);
  }
  revisions.set(pass, { owned, revision, values });
}
