import { type Canvas, DiptychError } from '../backend';
import { throwIfAborted, unlessAborted } from '../backend/abort';
import { FrameRequest } from '../frame/frame-request';
import { checkNumber, checkSignal, invalid } from '../math/checks';
import { checkOptions } from '../math/options';
import { toCandidate } from './candidates';
import { CanvasSurface } from './canvas-surface';
import { ContainerSurface } from './container-surface';
import { RENDERER_OPTIONS, type RendererOptions } from './options';
import { Renderer, START } from './renderer';
import { checkPixelRatio } from './sizing';
import type { Surface } from './surface';

/** Timers take no more, and fire at once beyond it. */
const LONGEST_TIMEOUT = 2 ** 31 - 1;

/** The latest renderer on each caller's canvas, once its start-up has settled. */
const latestRenderers = new WeakMap<Canvas, Promise<Renderer | undefined>>();

/**
 * Starts the first of `options.backends` that draws. If none does, it rejects with a `NoBackendError`.
 * A canvas has one renderer at a time: a new one disposes the one before.
 */
export async function createRenderer(options: RendererOptions): Promise<Renderer> {
  if (typeof options?.target === 'string') {
    throw invalid('Renderer', 'target', options.target, 'an element or a canvas, as from document.querySelector');
  }
  checkOptions('createRenderer', options, RENDERER_OPTIONS);
  const { target, backends = ['webgpu', 'webgl2'], pixelRatio, startTimeout } = options;
  if (typeof target !== 'object' || !target || !('getContext' in target || 'appendChild' in target)) {
    if (typeof document === 'undefined' && typeof OffscreenCanvas === 'undefined') {
      const cause = 'Drawing outside a page needs OffscreenCanvas (Firefox 105, Safari 17), which is missing here';
      throw new DiptychError('no-offscreen-canvas', `${cause}. Create the renderer on the page.`);
    }
    throw invalid('Renderer', 'target', target, 'an element or a canvas');
  }
  if (!Array.isArray(backends) || !backends.length) {
    throw invalid('Renderer', 'backends', backends, `a list, such as ['webgl2']`);
  }
  const timeout = startTimeout === undefined ? undefined : Math.min(startTimeout, LONGEST_TIMEOUT);
  checkNumber('Renderer', 'startTimeout', timeout ?? 1, 1);
  checkPixelRatio(pixelRatio);
  checkSignal('Renderer', options.signal);
  const candidates = backends.map(toCandidate);
  const request = new FrameRequest(options);
  const signal = options.signal ?? new AbortController().signal;
  throwIfAborted(signal);

  const launch = async (surface: Surface): Promise<Renderer> => {
    const renderer = new Renderer(request, surface, candidates, timeout, pixelRatio);
    try {
      await unlessAborted(renderer[START](), signal);
      return renderer;
    } catch (error) {
      renderer.dispose();
      throw error;
    }
  };
  if (!('getContext' in target)) return launch(new ContainerSurface(target));

  // Two renderers would share the canvas's one context, and the clean-up of the first would wreck the second.
  const canvas = target as Canvas;
  const previous = latestRenderers.get(canvas) ?? Promise.resolve(undefined);
  const starting = unlessAborted(previous, signal).then((renderer) => {
    throwIfAborted(signal);
    renderer?.dispose();
    return launch(new CanvasSurface(canvas, request.alpha));
  });
  latestRenderers.set(canvas, starting.catch(() => previous));
  return starting;
}
