import type { StageOptions } from '../frame/frame-request';
import type { OptionKinds } from '../math/options';
import type { BackendChoice } from './candidates';

export interface RendererOptions extends StageOptions {
  /** A container, which the renderer fills with a canvas of its own; or a canvas, which it never replaces. */
  target: Element | OffscreenCanvas;
  /** In order of preference. Default `['webgpu', 'webgl2']`. */
  backends?: readonly BackendChoice[];
  /** Canvas pixels for each CSS pixel. By default it follows the screen, and is 1 for an `OffscreenCanvas`. */
  pixelRatio?: number;
  /** Milliseconds that a backend has to start before it is passed over. Default 8000. */
  startTimeout?: number;
  /** Aborts start-up: `createRenderer` then rejects with the signal's reason. It does nothing to a running renderer. */
  signal?: AbortSignal;
}

/** @internal */
export const RENDERER_OPTIONS: OptionKinds<RendererOptions> = {
  target: 'object',
  backends: 'object',
  pixelRatio: 'number',
  startTimeout: 'number',
  signal: 'object',
  samples: 'number',
  alpha: 'boolean',
  toneMapping: 'string',
  exposure: 'number',
  colorTier: 'string',
};
