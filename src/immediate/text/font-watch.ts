/** In milliseconds. */
const SCAN_PERIOD = 250;

/**
 * Says when the fonts of the page, or of the worker, have changed. No event tells of a face that is added or removed,
 * and WebKit fires no `loadingdone`, so this scans the faces and waits for each one to load.
 */
export class FontWatch {
  readonly #fonts: FontFaceSet;
  readonly #timer: ReturnType<typeof setInterval>;
  #faces = new Set<FontFace>();
  #size = 0;
  #changed: (() => void) | undefined;

  /** `changed` is never called from inside `poll`. */
  constructor(changed: () => void) {
    this.#fonts = (globalThis.document ?? (globalThis as unknown as Document)).fonts;
    this.#changed = changed;
    this.#scan();
    this.#timer = setInterval(() => this.#scan() && changed(), SCAN_PERIOD);
  }

  /** Whether the number of faces has changed since the last scan. It is cheap enough to call in every frame. */
  poll(): boolean {
    return this.#fonts.size !== this.#size && this.#scan();
  }

  dispose(): void {
    clearInterval(this.#timer);
    // A face that never loads keeps this object in memory, but must not keep the renderer too.
    this.#changed = undefined;
  }

  /** Starts to wait for each new face, and says whether any has been added or removed. */
  #scan(): boolean {
    const known = this.#faces;
    this.#faces = new Set(this.#fonts);
    this.#size = this.#fonts.size;
    const added = [...this.#faces].filter((face) => !known.has(face));
    const settled = (): void => this.#changed?.();
    for (const face of added) {
      if (face.status === 'unloaded' || face.status === 'loading') face.loaded.then(settled, settled);
    }
    return added.length > 0 || this.#faces.size !== known.size;
  }
}
