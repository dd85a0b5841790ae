import { FullscreenDraw } from '../../gpu/fullscreen-draw';
import type { DeviceTexture, Gpu } from '../../gpu/gpu';
import type { Releasable } from '../../gpu/releasable';
import { UniformBuffer } from '../../gpu/uniform-buffer';
import type { Faults } from '../faults';
import type { FramePass } from '../passes/frame-pass';
import type { FrameTexture } from '../passes/frame-texture';
import type { FullscreenPass } from '../passes/fullscreen-pass';
import { PassList } from '../passes/pass-list';
import { TILING, tiledShader } from './tiled-shader';
import { cutIntoTiles, type Tiling } from './tiling';

/**
 * Runs full-screen passes over pictures that are too large for one texture. Each of their textures is an array with a
 * layer for each tile, and each pass finishes all of its tiles before the next starts. An effect can therefore read
 * any distance from its pixel, which no overlap between tiles would allow.
 */
export class TiledPasses extends PassList {
  readonly #gpu: Gpu;
  readonly #uniforms: UniformBuffer<keyof typeof TILING.fields>;
  readonly #arrays = new Map<FrameTexture, DeviceTexture>();
  readonly #draws: Releasable[] = [];

  constructor(gpu: Gpu, faults: Faults) {
    super(gpu, faults);
    this.#gpu = gpu;
    this.#uniforms = new UniformBuffer(gpu, TILING);
  }

  /** The array that stands for a texture. It starts as zeros. */
  arrayOf(texture: FrameTexture): DeviceTexture {
    if (!this.#arrays.has(texture)) {
      const { tile, tiles } = cutIntoTiles(texture);
      const shape = { ...tile, dimension: '2d-array', layers: tiles.length, drawable: true } as const;
      this.#arrays.set(texture, this.#gpu.createTexture({ label: texture.name, format: texture.format, ...shape }));
    }
    return this.#arrays.get(texture)!;
  }

  /** Submits the pass at once. Effects list nothing but full-screen passes. */
  override add(pass: FramePass): void {
    const target = pass.color as FrameTexture;
    const tiling = cutIntoTiles(target);
    const draw = this.prepare(pass as FullscreenPass);
    const toneMask = pass.toneMask && this.arrayOf(pass.toneMask);
    tiling.tiles.forEach((_, index) => this.drawTile(draw, tiling, index, this.arrayOf(target), index, toneMask));
  }

  /** The pass's draw, in the form that `drawTile` takes. */
  prepare({ draw: whole, reads }: FullscreenPass): FullscreenDraw {
    const draw = new FullscreenDraw(this.#gpu, tiledShader(whole.shader));
    this.#draws.push(draw);
    draw.settings.data.set(whole.settings.data);
    whole.textures.forEach((texture, index) => draw.bind(index, texture, whole.samplers[index]));
    reads.forEach((input, index) => {
      draw.bind(index, this.arrayOf(input));
      this.#uniforms.set(`input${index as 0 | 1 | 2 | 3}`, [input.width, input.height]);
    });
    return draw;
  }

  /** Submits one tile of the draw that was prepared last. */
  drawTile(
    draw: FullscreenDraw,
    { size, tiles }: Tiling,
    index: number,
    target: DeviceTexture,
    layer: number,
    toneMask?: DeviceTexture,
  ): void {
    const { x, y, width, height } = tiles[index];
    this.#uniforms.set('corner', [x, y]);
    this.#uniforms.set('tile', [width, height]);
    this.#uniforms.set('size', [size.width, size.height]);
    draw.bindExtra(this.#uniforms.upload());
    draw.queue(target, 0, layer, undefined, toneMask);
    this.#gpu.flush();
  }

  release(): void {
    for (const part of [this.#uniforms, ...this.#draws]) part.release();
    for (const { handle } of this.#arrays.values()) this.#gpu.release(handle);
  }
}
