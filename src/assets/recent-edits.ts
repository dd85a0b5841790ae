/** Lets a holder of many assets learn whether any has changed, without looking at each. */

const REMEMBERED = 64;

const ids = new Float64Array(REMEMBERED);
// A typed array, because a variable would allocate at each step once the count outgrows a small integer.
const count = new Float64Array(1);

/** Says that the asset with this id was edited, or lost its copies. */
export function noteEdit(id: number): void {
  ids[count[0]++ % REMEMBERED] = id;
}

/** Follows the edits to a set of assets. */
export class EditWatch {
  readonly #ids: ReadonlySet<number>;
  #seen = count[0];

  constructor(assets: readonly { readonly id: number }[]) {
    this.#ids = new Set(assets.map(({ id }) => id));
  }

  /** Whether any of them may have been edited since the last call. */
  poll(): boolean {
    let isEdited = count[0] - this.#seen > REMEMBERED;
    for (let i = this.#seen; i < count[0] && !isEdited; i++) isEdited = this.#ids.has(ids[i % REMEMBERED]);
    this.#seen = count[0];
    return isEdited;
  }
}
