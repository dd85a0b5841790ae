import type { Owner } from './checks';
import { checkOptions, type Kinds, type OptionKinds } from './options';

/**
 * Refuses what `checkOptions` does of an object's names, for calls that are made thousands of times a frame. Looking a
 * name up would take longer than many such calls, and reading a value by its name may allocate. It therefore only
 * compares names with those that it accepted last, and leaves the values to its caller.
 */
export class OptionNames<Options> {
  readonly #kinds: Kinds;
  /** Every valid name. Those of the latest call come first, in its order. */
  readonly #names: string[];

  constructor(kinds: OptionKinds<Options>) {
    this.#kinds = kinds;
    this.#names = Object.keys(kinds);
  }

  check(owner: Owner, options: Options): void {
    if (typeof options !== 'object' || !options) checkOptions(owner, options, this.#kinds);
    const names = this.#names;
    let at = 0;
    for (const name in options) {
      if (at === names.length || (name !== names[at] && !this.#moveTo(at, name))) {
        checkOptions(owner, options, this.#kinds);
        return;
      }
      at++;
    }
  }

  /** False if the name is unknown. */
  #moveTo(at: number, name: string): boolean {
    const names = this.#names;
    for (let from = at + 1; from < names.length; from++) {
      if (names[from] !== name) continue;
      names[from] = names[at];
      names[at] = name;
      return true;
    }
    return false;
  }
}
