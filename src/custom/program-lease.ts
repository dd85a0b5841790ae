import { Asset, evict } from '../assets/asset';

/** Stands for a program, so that devices free its pipelines as they free any asset's copies. */
class ProgramOwner extends Asset {
  constructor() {
    super('Program');
  }
}

/**
 * Lends one program to all instances of a definition. Its pipelines leave every device when the last instance is
 * disposed, or when the program is collected. A later instance gets a new program, so nothing asks for the old ones.
 */
export class ProgramLease<Program extends object> {
  readonly #make: (owner: Asset) => Program;
  #current: { readonly owner: Asset; readonly program: Program } | undefined;
  #holders = 0;

  /** `make` must name `owner` as the owner of the program's pipelines. */
  constructor(make: (owner: Asset) => Program) {
    this.#make = make;
  }

  get program(): Program {
    if (!this.#current) {
      const owner = new ProgramOwner();
      this.#current = { owner, program: this.#make(owner) };
    }
    return this.#current.program;
  }

  acquire(): void {
    this.#holders++;
  }

  release(): void {
    if (--this.#holders) return;
    evict(this.#current!.owner);
    this.#current = undefined;
  }
}
