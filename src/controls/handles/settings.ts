export type HandleMode = 'move' | 'turn' | 'scale';

/** Each rounds what a drag does to a multiple of itself. Default 0, which is smooth. */
export interface HandleSnap {
  /** In the world's units. */
  readonly move?: number;
  /** In radians. */
  readonly turn?: number;
  /** As a share of the scale that the drag began with. */
  readonly scale?: number;
}
