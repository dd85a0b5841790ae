import type { Texture } from '../textures/texture';
import type { DeviceTexture, Gpu } from './gpu';
import type { GpuClient } from './gpu-client';

/** The whole number by which a texture's sides are divided to fit the device. */
export function downscaleFactor({ limits }: Gpu, { width, height }: Texture): number {
  return Math.ceil(Math.max(width, height) / limits.maxTextureSize);
}

/** Tells each client once that a copy is smaller than its texture. */
export class DownscaleNotice {
  #told: WeakSet<GpuClient> | undefined;

  check({ client }: Gpu, texture: Texture, { width, height }: DeviceTexture): void {
    if ((width === texture.width && height === texture.height) || this.#told?.has(client)) return;
    (this.#told ??= new WeakSet()).add(client);
    tell(client, texture, width, height);
  }
}

/** It is apart because a function that holds a closure allocates at every call, and `check` runs in each frame. */
function tell({ listener }: GpuClient, texture: Texture, width: number, height: number): void {
  queueMicrotask(() => listener.downscaled?.({ texture, width, height }));
}
