import type { BindingsHandle } from '../../backend/resources';
import { memoize } from '../../base/memoize';
import { Bindings } from '../../gpu/bindings';
import type { Gpu } from '../../gpu/gpu';
import { SectionCopy } from '../../gpu/section-copy';
import type { WordTexture } from '../../gpu/word-texture';
import type { Section } from '../../scene/section';
import { kindOf } from '../parts/view-part';
import type { DrawContext } from './draw-context';
import type { ExtraGroup } from './mesh-recipe';

const pairOf = memoize((pulled: WordTexture, section: Section | undefined) => [pulled, section]);

/** Fills the last group of a mesh's pipeline. Draws that put the same things in it get the same handle. */
export function bindExtras(
  context: DrawContext,
  group: ExtraGroup,
  section: Section | undefined,
  pulled?: WordTexture,
): BindingsHandle {
  if (pulled && group.slots.length === 1) return pulled.bindings.handle;
  const { gpu, cache, parts } = context;
  const bindings = cache.get(ExtraBindings, pulled ? pairOf(pulled, section) : (section ?? ExtraBindings)).for(group);
  let first = 0;
  if (pulled) bindings.setTexture(first++, pulled.texture);
  if (section) bindings.setBuffer(first++, gpu.copies.get(section, SectionCopy).refresh(section));
  for (let i = 0; i < group.inputs.length; i++) {
    parts!.use(kindOf(group.inputs[i])).bind(bindings, first);
    first += group.inputs[i].slots.length;
  }
  return bindings.handle;
}

/** One pass's bindings for one section, or for none, and for one mesh if that is pulled. */
class ExtraBindings {
  readonly #gpu: Gpu;
  readonly #byGroup = new Map<ExtraGroup, Bindings>();

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
  }

  for(group: ExtraGroup): Bindings {
    if (!this.#byGroup.has(group)) this.#byGroup.set(group, new Bindings(this.#gpu, 'Extras', group.slots));
    return this.#byGroup.get(group)!;
  }

  release(): void {
    for (const bindings of this.#byGroup.values()) bindings.release();
  }
}
