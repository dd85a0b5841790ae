import type { Canvas } from '../backend';
import type { SizePin } from './size-pin';

/** Where one backend draws, and how that gets to the screen. */
export interface BackendCanvas {
  readonly canvas: Canvas;
  /** Whether this is the caller's canvas, which outlives the backend. */
  readonly keepCanvas: boolean;
  /** Throws if the app has drawn on the canvas. A driver that takes a 2D context can't tell that itself. */
  checkUnused?(): void;
  /** Makes this the canvas that the user sees. It throws before changing anything. */
  attach?(): void;
  /** Follows every present once attached. */
  flush?(): void;
}

/** A renderer's place on the page. A canvas keeps its first context type for life, so each backend gets its own. */
export interface Surface {
  /** The canvas that the user sees. */
  readonly canvas: Canvas;
  /** Whether backends draw straight to the caller's canvas, which ties it to one graphics API. */
  readonly locked: boolean;
  /** Keeps the canvas's pixel count out of layout. An `OffscreenCanvas` has no layout, and so no pin. */
  readonly pin?: SizePin;
  /** @param alone Says whether the backend is the only one of those listed that can start. */
  open(alone: () => Promise<boolean>): Promise<BackendCanvas>;
  /** For a backend whose canvas isn't the caller's: a new canvas, or `given` if that is of a kind that will do. */
  reopen(given?: Canvas): BackendCanvas | undefined;
  /** Leaves the target as it was found. */
  dispose(): void;
}
