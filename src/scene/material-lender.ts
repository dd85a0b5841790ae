import type { Material } from '../materials/material';

export const MATERIAL_LENDER = Symbol('materialLender');

/** What a node has if those below it share their materials with other trees, as the copies of a model do. */
export interface MaterialLender {
  /** A shared material by the name that tracks give it, whether or not a node shows it now. */
  find(name: string): Material | undefined;
  /** Takes a shared material or the tree's own copy of one. It gives nothing for any other. */
  loanOf(material: Material): MaterialLoan | undefined;
}

/** One tree's own copy of a shared material, for an animation to change. */
export interface MaterialLoan {
  readonly shared: Material;
  readonly own: Material;
  /** The tree shows `own` in place of `shared` until each call of `begin` has had its `end`. */
  begin(): void;
  end(): void;
  /** If `shared` has been edited, gives all its values to `own`. */
  refresh(): void;
}
