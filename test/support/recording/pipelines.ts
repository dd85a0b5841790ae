/** The rules for pipelines and bindings. */
import type {
  BindingLayout,
  BindingsDescriptor,
  Limits,
  PipelineDescriptor,
  TextureBinding,
} from '../../../src/backend';
import type { TextureSlot, VertexFormat, VertexLayout } from '../../../src/backend';
import type { Recorded } from './records';
import { demand, isWhole, live } from './records';
import { attachmentSamples, checkImage, isDepth } from './resources';

function vertexBytes(format: VertexFormat): number {
  const [bits, count = 1] = format.match(/\d+/g)!.map(Number);
  return (bits * count) / 8;
}

/** The formats that each kind of slot takes. */
const SAMPLED: Record<TextureSlot['sample'], RegExp> = {
  color: /unorm|16float/,
  depth: /depth/,
  float: /unorm|float|depth/,
  uint: /uint/,
};

/** How far into its stride a vertex reaches. */
export function vertexEnd({ attributes }: VertexLayout): number {
  return Math.max(0, ...attributes.map(({ format, offset }) => offset + vertexBytes(format)));
}

export function describeLayout(layout: BindingLayout): string {
  const slots = layout.map((slot) =>
    slot.kind === 'uniform' ? slot.name : `${slot.name}: ${slot.dimension} ${slot.sample}`,
  );
  return `[${slots.join(', ')}]`;
}

export function checkPipeline(descriptor: PipelineDescriptor, limits: Limits): void {
  const { label, vertexLayouts, bindingLayouts, colorFormats, samples, blend, depth } = descriptor;
  demand(vertexLayouts.length <= 8, label, 'has more than 8 vertex layouts');
  for (const layout of vertexLayouts) {
    const { stride, attributes } = layout;
    demand(isWhole(stride, 4, 252, 4), label, `its stride, ${stride}, is not a multiple of 4 from 4 to 252`);
    const aligned = attributes.every(({ offset, format }) =>
      isWhole(offset, 0, stride, Math.min(4, vertexBytes(format))),
    );
    demand(aligned && vertexEnd(layout) <= stride, label, 'an attribute is unaligned, or overruns its stride');
  }
  const locations = vertexLayouts.flatMap(({ attributes }) => attributes.map(({ location }) => location));
  const distinct = new Set(locations).size === locations.length;
  demand(distinct && locations.every((at) => isWhole(at, 0, 15)), label, `locations ${locations} repeat or pass 15`);
  // Compatibility mode counts the index built-ins as attributes.
  const builtIns = descriptor.vertexShader.match(/@builtin\((vertex|instance)_index\)/g)?.length ?? 0;
  demand(locations.length + builtIns <= 16, label, 'has more than 16 attributes, index built-ins included');

  const slots = bindingLayouts.flat();
  const blocks = slots.filter(({ kind }) => kind === 'uniform').length;
  const fits = bindingLayouts.length <= 4 && blocks <= 12 && slots.length - blocks <= 16;
  demand(fits, label, 'has more than 4 groups, 12 uniform blocks or 16 textures');
  demand(new Set(slots.map(({ name }) => name)).size === slots.length, label, 'two of its slots share a name');

  demand(colorFormats.length || depth, label, 'writes neither colour nor depth');
  demand(colorFormats.length || !blend, label, 'blends, but has no colour');
  demand(colorFormats.length <= 4, label, 'has more than 4 colour formats');
  demand(samples === 1 || samples === 4, label, `can't have ${samples} samples`);
  for (const format of colorFormats) {
    const most = format === 'canvas' ? 1 : attachmentSamples(format, limits);
    demand(!isDepth(format) && samples <= most, label, `${format} can't be drawn to with ${samples} samples`);
    demand(!blend || !format.includes('32'), label, `${format} can't be blended`);
  }
  demand(!depth?.stencil || depth.format.includes('stencil'), label, 'tests a stencil that its depth format lacks');
  demand(Number.isInteger(depth?.bias ?? 0), label, 'its depth bias is not whole');
}

export function checkBindings({ label, layout, resources }: BindingsDescriptor, owned: ReadonlySet<Recorded>): void {
  demand(resources.length === layout.length, label, `has ${resources.length} resources for ${layout.length} slots`);
  layout.forEach((slot, i) => {
    const subject = `${label}, slot ${slot.name}`;
    if (slot.kind === 'uniform') {
      const { usage, size } = live(owned, resources[i], 'buffer');
      demand(usage === 'uniform' && size, subject, `is given a ${usage} buffer of ${size} bytes`);
      return;
    }
    const { sampler, mip, texture: handle } = resources[i] as TextureBinding;
    const texture = live(owned, handle, 'texture');
    const { dimension, format, samples } = texture;
    checkImage(texture, mip);
    const fits = dimension === slot.dimension && SAMPLED[slot.sample].test(format) && samples === 1;
    demand(fits, subject, `is given a ${dimension} ${format} texture of ${samples} samples`);
    if (slot.sample === 'float' || slot.sample === 'uint') return;
    demand(sampler, subject, 'has no sampler');
    const linear = [sampler.magFilter, sampler.minFilter, sampler.mipFilter].every((filter) => filter === 'linear');
    demand(
      isWhole(sampler.anisotropy, 1, linear ? 16 : 1),
      subject,
      `its filters can't have anisotropy ${sampler.anisotropy}`,
    );
  });
}
