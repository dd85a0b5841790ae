/** Holds resources of a device. */
export interface Releasable {
  release(): void;
}
