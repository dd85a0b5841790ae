import type { Renderer, RendererOptions } from 'diptych';

/** Rows of RGBA bytes from the top left, as in `ImageData`. */
export interface Picture {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8ClampedArray;
}

/** A pixel whose value follows from arithmetic or a specification. */
export interface Probe {
  /** In device pixels from the top left. */
  readonly at: readonly [x: number, y: number];
  /** sRGB bytes. Alpha is 255 unless given. */
  readonly is: readonly [r: number, g: number, b: number, a?: number];
  /** How far a channel may be off. Default 1. */
  readonly within?: number;
  /** What the pixel shows, for the failure message. */
  readonly why: string;
}

/** Draws one frame. It runs again after a switch and after a loss, and must give the same picture each time. */
export type DrawFrame = () => void;

/** What to draw and what must come out. A scene never learns which backend draws it. */
export interface ConformanceScene {
  /** `topic/behaviour`, so that a failure points at the fault. */
  readonly name: string;
  /** In CSS pixels. Default 64×64. */
  readonly size?: readonly [width: number, height: number];
  /** The pixel ratio is 1 unless given. */
  readonly options?: Omit<RendererOptions, 'target' | 'backends' | 'signal'>;
  /** A CSS colour for the page behind the canvas. With one, the picture is a page screenshot and not a read-back. */
  readonly page?: string;
  /** Whether the picture is the browser's own, as text in its fonts is. It is then not compared with another's. */
  readonly perBrowser?: boolean;
  /** Whether it uses what only a browser has, such as text, elements or a canvas. The lane `node` leaves it out. */
  readonly needsPage?: boolean;
  /**
   * How many renderers to start, each on a canvas of `size`. Default 1. They are switched and lost together, and the
   * picture is all of theirs, ten to a row.
   */
  readonly renderers?: number;
  /** `renderer` is the first of `all`, which is left out where it is the only one. */
  build(renderer: Renderer, all?: readonly Renderer[]): DrawFrame | Promise<DrawFrame>;
  readonly probes: readonly Probe[];
  /** Throws or rejects if something that probes can't express is wrong, such as a draw count. */
  check?(picture: Picture, renderer: Renderer): unknown;
}
