/** What a mesh holds of its optional levels of detail. */

export const CHOOSER = Symbol('chooser');

/** What `DetailLevels` say. */
export interface LevelSettings<Shape> {
  /** From the finest to the coarsest. Each is drawn where the mesh would be under `below` CSS pixels across. */
  readonly levels: readonly { readonly mesh: Shape; readonly below: number }[];
  /** @internal The frame's `LevelChooser`. */
  readonly [CHOOSER]: object;
}
