import type { Material } from '../materials/material';

/** What all the copies of a model know of its materials. */
export class SharedMaterials {
  readonly variants: readonly string[];
  readonly #byKey: ReadonlyMap<string, Material>;
  readonly #all: ReadonlySet<Material>;
  /** Held weakly, so that a clone is collected with the copy of the model that it was made for. */
  readonly #clones = new Set<WeakRef<Material>>();
  readonly #collector = new FinalizationRegistry<WeakRef<Material>>((clone) => this.#clones.delete(clone));

  /** `byKey` has each material by what tracks call it. */
  constructor(byKey: ReadonlyMap<string, Material>, variants: readonly string[]) {
    this.variants = Object.freeze(variants);
    this.#byKey = byKey;
    this.#all = new Set(byKey.values());
  }

  find(key: string): Material | undefined {
    return this.#byKey.get(key);
  }

  has(material: Material): boolean {
    return this.#all.has(material);
  }

  /** A clone that is disposed with the model. */
  clone(material: Material): Material {
    const clone = material.clone();
    const reference = new WeakRef(clone);
    this.#clones.add(reference);
    this.#collector.register(clone, reference);
    return clone;
  }

  disposeClones(): void {
    for (const clone of this.#clones) clone.deref()?.dispose();
  }
}
