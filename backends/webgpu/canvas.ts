import type { Canvas, SurfaceDescriptor, SurfaceHandle } from '../../src/backend';
import { DiptychError } from '../../src/backend';

export interface DriverSurface extends SurfaceHandle {
  readonly context: GPUCanvasContext;
  readonly configuration: GPUCanvasConfiguration;
}

/**
 * The surface that each context is configured for. Backends share a canvas while one takes over from another, and
 * browsers before Chrome 131 can't be asked for a context's configuration.
 */
const configuredSurfaces = new WeakMap<GPUCanvasContext, DriverSurface>();

/** The format that the browser shows without converting it, which is often BGRA. Node shows nothing. */
export function canvasFormat(): GPUTextureFormat {
  return globalThis.navigator?.gpu?.getPreferredCanvasFormat() ?? 'rgba8unorm';
}

export function createSurface(device: GPUDevice, { canvas, alpha }: SurfaceDescriptor): DriverSurface {
  const surface: DriverSurface = {
    kind: 'surface',
    context: takeContext(canvas),
    configuration: { device, format: canvasFormat(), alphaMode: alpha ? 'premultiplied' : 'opaque' },
  };
  configure(surface);
  return surface;
}

/** Frees the canvas's textures, unless a newer surface has taken it over. */
export function releaseSurface(surface: DriverSurface): void {
  if (configuredSurfaces.get(surface.context) !== surface) return;
  configuredSurfaces.delete(surface.context);
  surface.context.unconfigure();
}

/** The texture that the canvas shows next, as a pass draws to it. */
export function surfaceView(surface: DriverSurface): GPUTextureView {
  if (configuredSurfaces.get(surface.context) !== surface) configure(surface);
  return surface.context.getCurrentTexture().createView();
}

function configure(surface: DriverSurface): void {
  surface.context.configure(surface.configuration);
  configuredSurfaces.set(surface.context, surface);
}

function takeContext(canvas: Canvas): GPUCanvasContext {
  let cause;
  try {
    const context = canvas.getContext('webgpu');
    if (context) return context as GPUCanvasContext;
  } catch (error) {
    // A canvas that was handed to a worker throws.
    cause = error;
  }
  throw new DiptychError('canvas-in-use', 'The canvas already has a context, such as 2D. Pass a new canvas.', {
    cause,
  });
}
