import type { TextureDimension } from '../backend/resources';
import { memoize } from '../base/memoize';
import type { DeviceTexture, Gpu } from '../gpu/gpu';
import { OWN_COPY } from '../textures/keys';
import { Texture } from '../textures/texture';

const TEXEL = { width: 1, height: 1, data: /* @__PURE__ */ new Uint8Array([255, 255, 255, 255]) };

/** Stands in for a texture that is left out. */
export const whiteTexture = memoize((dimension: TextureDimension): Texture => {
  const texture = new Texture(TEXEL);
  const copy = (gpu: Gpu): DeviceTexture => gpu.copies.get(texture, WhiteCopy).refresh(texture, dimension);
  return Object.assign(texture, { [OWN_COPY]: copy });
});

class WhiteCopy {
  readonly #gpu: Gpu;
  #texture: DeviceTexture | undefined;

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
  }

  refresh(asset: Texture, dimension: TextureDimension): DeviceTexture {
    if (this.#texture) return this.#texture;
    const size = { width: 1, height: 1 };
    this.#texture = this.#gpu.createTexture({ label: 'White', format: 'rgba8unorm', ...size, dimension }, asset);
    this.#gpu.writeTexture(this.#texture, TEXEL, size);
    return this.#texture;
  }

  release(): void {
    this.#gpu.release(this.#texture?.handle);
  }
}
