/**
 * How the command and its page talk. The page posts JSON to `/kit/<route>`, so a browser needs no driver:
 * it joins, asks for orders one after another, and posts an answer to each job.
 */
import type { Resilience } from '../steps';
import type { Platform, SceneReport } from '../report';

export const ROUTE_PREFIX = '/kit/';

export type Route = 'join' | 'next' | 'answer' | 'screenshot' | 'fail';

/** A user's module: its address, and the name that the user gave it, for messages. */
export interface UserModule {
  readonly url: string;
  readonly file: string;
}

export interface Setup {
  readonly laneNames: readonly string[];
  /** Whether a built-in lane that doesn't start is left out. Otherwise it stops the run. */
  readonly lanesAreOptional: boolean;
  readonly backends: readonly UserModule[];
  readonly sceneFiles: readonly UserModule[];
  readonly models: readonly { readonly name: string; readonly url: string }[];
  readonly resilience: Resilience;
  readonly edgeTolerant: boolean;
  /** Whether the command can answer the `screenshot` route. */
  readonly screenshots: boolean;
}

/** A picture whose RGBA bytes are in base64. A canvas, which encodes PNG, would lose the colour under a low alpha. */
export interface RawPicture {
  readonly label: string;
  readonly width: number;
  readonly height: number;
  readonly base64: string;
}

/** What the page can be asked to do. */
export interface Jobs {
  /** Loads what the run needs. It comes first after every page load. */
  setUp(setup: Setup): Promise<{ names: string[]; platform: Platform }>;
  run(job: { index: number; reference?: RawPicture }): Promise<SceneReport>;
  /** What the first lane draws, for another browser to be compared with, or null if the test has no such picture. */
  drawReference(job: { index: number }): Promise<RawPicture | null>;
  /** Resolves with a PNG, as a `data:` URL. */
  drawContactSheet(scenes: readonly SceneReport[]): Promise<string>;
}

export type JobName = keyof Jobs;

export type Order =
  | { readonly kind: 'job'; readonly id: number; readonly name: JobName; readonly input: unknown }
  | { readonly kind: 'wait' | 'reload' }
  | { readonly kind: 'finish'; readonly message: string };

export type Answer =
  | { readonly id: number; readonly value: unknown }
  | { readonly id: number; readonly error: string };

/** The part of the page to photograph, in CSS pixels. */
export interface ScreenshotRequest {
  readonly clip: { readonly x: number; readonly y: number; readonly width: number; readonly height: number };
  readonly pixelRatio: number;
}
