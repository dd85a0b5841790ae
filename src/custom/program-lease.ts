import { copyKeepers } from '../assets/asset';
import type { AssetCache } from '../gpu/asset-cache';

let lastTag = 0;
let collector: FinalizationRegistry<string> | undefined;

/**
 * Lends one program to all instances of a definition. Its pipelines leave every device when the last instance is
 * disposed, or when the program is collected. A later instance gets a new program, so nothing asks for the old ones.
 */
export class ProgramLease<Program extends object> {
  readonly #make: (tag: string) => Program;
  #program: Program | undefined;
  #tag = '';
  #holders = 0;

  /** `make` must see to it that the tag is part of the key of each of the program's pipelines. */
  constructor(make: (tag: string) => Program) {
    this.#make = make;
  }

  get program(): Program {
    if (!this.#program) {
      this.#program = this.#make((this.#tag = `(#${++lastTag})`));
      (collector ??= new FinalizationRegistry(releasePipelines)).register(this.#program, this.#tag);
    }
    return this.#program;
  }

  hold(): void {
    this.#holders++;
  }

  letGo(): void {
    if (--this.#holders) return;
    this.#program = undefined;
    releasePipelines(this.#tag);
  }
}

/** Not a method of the cache, so that apps with no shaders of their own don't download it. */
function releasePipelines(tag: string): void {
  for (const { gpu } of copyKeepers as Set<AssetCache>) {
    for (const [key, pipeline] of gpu.pipelines.byKey) {
      if (!key.includes(tag)) continue;
      gpu.pipelines.byKey.delete(key);
      gpu.backend.release(pipeline.resource);
      gpu.stats.pipelines--;
    }
  }
}
