import type { BindingsHandle } from '../../backend/resources';
import { Bindings } from '../../gpu/bindings';
import type { Gpu } from '../../gpu/gpu';
import { SectionCopy } from '../../gpu/section-copy';
import type { Section } from '../../scene/section';
import { kindOf } from '../parts/view-part';
import type { DrawContext } from './draw-context';
import type { ExtraGroup } from './mesh-recipe';

/** Fills the last group of a mesh's pipeline. Draws with the same section and inputs get the same handle. */
export function bindExtras(context: DrawContext, group: ExtraGroup, section: Section | undefined): BindingsHandle {
  const { gpu, cache, parts } = context;
  const bindings = cache.get(ExtraBindings, section ?? ExtraBindings).for(group);
  let first = 0;
  if (section) bindings.setBuffer(first++, gpu.copies.get(section, SectionCopy).refresh(section));
  for (let i = 0; i < group.inputs.length; i++) {
    parts!.use(kindOf(group.inputs[i])).bind(bindings, first);
    first += group.inputs[i].slots.length;
  }
  return bindings.handle;
}

/** The bindings of one section, or of none, in one pass. */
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
