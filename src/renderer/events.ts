import { reportUncaught } from '../base/uncaught';
import type { Warning } from '../gpu/gpu-client';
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
  /** Something is drawn less well than it was asked to be. With no listener, it goes to the console. */
  warning: Warning;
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
    warning: new Set(),
    error: new Set(),
  };
  /** The latest message of each subject's warnings. */
  readonly #warned = new WeakMap<object, string>();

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

  /** Emits a warning, unless it repeats its subject's last. */
  warn(warning: Warning): void {
    if (this.#warned.get(warning.subject) === warning.message) return;
    this.#warned.set(warning.subject, warning.message);
    if (this.#listeners.warning.size) this.emit('warning', warning);
    else console.warn(warning.message);
  }

  clear(): void {
    for (const listeners of Object.values(this.#listeners)) listeners.clear();
  }
}
