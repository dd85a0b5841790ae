import { reportUncaught } from '../base/uncaught';
import { checkFunction } from '../math/checks';
import { unknownName } from '../math/options';
import type { Texture } from '../textures/texture';

/** What `renderer.on` can listen for, and what each listener receives. */
export interface RendererEvents {
  /** The device or context is gone, and recovery has begun. */
  lost: { readonly backend: string; readonly message: string };
  /** The renderer draws again after a loss. */
  restored: { readonly backend: string };
  /** Another backend draws now. */
  backendchange: { readonly from: string; readonly to: string; readonly reason: 'switch' | 'recovery' };
  /** The size in CSS pixels, or the pixel ratio, has changed. */
  resize: { readonly width: number; readonly height: number; readonly pixelRatio: number };
  /** A texture was over the device's limit, and is drawn at this size. */
  downscale: { readonly texture: Texture; readonly width: number; readonly height: number };
  /** An error with no caller to throw to: a `DiptychError`, or whatever the `start` callback threw. */
  error: Error;
}

type EventName = keyof RendererEvents;

/** Calls listeners. One that throws harms neither the others nor the renderer. */
export class Emitter {
  readonly #listeners: Record<EventName, Set<(event: never) => void>> = {
    lost: new Set(),
    restored: new Set(),
    backendchange: new Set(),
    resize: new Set(),
    downscale: new Set(),
    error: new Set(),
  };

  on<Name extends EventName>(name: Name, listener: (event: RendererEvents[Name]) => void): () => void {
    const names = Object.keys(this.#listeners);
    if (!names.includes(name)) throw unknownName('Renderer', 'event', String(name), names);
    checkFunction('Renderer', 'the listener', listener);
    const listeners = this.#listeners[name].add(listener);
    return () => void listeners.delete(listener);
  }

  emit<Name extends EventName>(name: Name, event: RendererEvents[Name]): void {
    const listeners = this.#listeners[name];
    if (name === 'error' && !listeners.size) reportUncaught(event);
    for (const listener of [...listeners]) {
      try {
        if (listeners.has(listener)) listener(event as never);
      } catch (error) {
        reportUncaught(error);
      }
    }
  }

  clear(): void {
    for (const listeners of Object.values(this.#listeners)) listeners.clear();
  }
}
