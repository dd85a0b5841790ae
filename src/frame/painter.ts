import { DiptychError } from '../backend/error';
import type { Canvas, SurfaceHandle } from '../backend/resources';
import { FullscreenPass, type FullscreenShader } from '../gpu/fullscreen-pass';
import type { Gpu } from '../gpu/gpu';
import { ScratchTexture } from '../gpu/scratch-texture';
import type { Camera } from '../scene/camera';
import type { Scene } from '../scene/scene';
import { textureSlot } from '../shading/program';
import { defineStruct } from '../shading/struct';
import { Compositor } from './compositor';
import { selfTest } from './self-test';
import type { Stage } from './stage';
import { checkView, ViewList } from './view';

const TRANSPARENT = [0, 0, 0, 0];

const PRESENT: FullscreenShader = {
  label: 'Present',
  settings: defineStruct('Present', { unused: 'float' }),
  textures: [textureSlot('screen', 'float')],
  steps: [
    {
      call: 'present',
      wgsl: 'fn present() { color = textureLoad(screen, vec2i(v_uv * vec2f(textureDimensions(screen))), 0); }',
      glsl: 'void present() { color = texelFetch(screen, ivec2(v_uv * vec2(textureSize(screen, 0))), 0); }',
    },
  ],
};

/** Draws a stage with one backend. */
export class Painter {
  /** Why this backend can't draw all of the last frame, if it lacks a shader that another may have. */
  unsupported: DiptychError | undefined;
  readonly #gpu: Gpu;
  readonly #stage: Stage;
  readonly #screen: ScratchTexture;
  readonly #compositor: Compositor;
  readonly #canvas: Canvas;
  readonly #surface: SurfaceHandle;
  readonly #present: FullscreenPass;
  readonly #size = { width: 1, height: 1 };

  constructor(gpu: Gpu, stage: Stage, canvas: Canvas) {
    this.#gpu = gpu;
    this.#stage = stage;
    this.#screen = new ScratchTexture(gpu, 'Screen');
    this.#compositor = new Compositor(gpu);
    this.#canvas = canvas;
    this.#surface = gpu.backend.createSurface({ canvas, alpha: stage.alpha });
    this.#present = new FullscreenPass(gpu, PRESENT);
    this.#present.attachment.clear = TRANSPARENT;
  }

  /** Some devices die at their first present. The user may see this one, so it keeps its size and shows nothing. */
  presentBlank(): void {
    const { backend, limits } = this.#gpu;
    const fit = (side: number): number => Math.min(side || 1, limits.maxTextureSize);
    this.#resizeCanvas(fit(this.#canvas.width), fit(this.#canvas.height));
    const colors = [{ target: this.#surface, clear: TRANSPARENT }];
    backend.submit([{ label: 'Blank', colors, draws: [], drawCount: 0 }], 1);
  }

  selfTest(): Promise<void> {
    return selfTest(this.#gpu, this.#stage.toneMapping);
  }

  /** Draws the stage's latest `render` call, and says whether that put a frame on the screen. */
  paint(): boolean {
    return this.#frame(this.#stage.screen.call === this.#stage.call);
  }

  /** Draws the last frame on the screen again, and says whether there was one. */
  repaint(): boolean {
    const { faults, screen } = this.#stage;
    faults.redrawing = true;
    try {
      return this.#frame(screen.call > 0);
    } finally {
      faults.redrawing = false;
    }
  }

  async prepare(scene: Scene, camera: Camera): Promise<void> {
    const gpu = this.#gpu;
    const compositor = new Compositor(gpu);
    checkView({ scene, camera });
    gpu.begin();
    try {
      compositor.prepare(this.#stage, new ViewList().add({ scene, camera }, 1), this.#size, this.#measure());
      this.#present.compile('canvas');
    } finally {
      compositor.release();
      gpu.submit();
    }
    await this.#compiled();
    const fault = this.#stage.takeFault();
    if (fault) throw fault;
  }

  async readPixels(): Promise<{ width: number; height: number; data: Uint8ClampedArray }> {
    const screen = this.#screen.current;
    if (!screen) throw new DiptychError('no-frame', 'The renderer has no frame to read. Call render first.');
    const { failures } = this.#gpu;
    const { width, height, data: premultiplied } = await this.#gpu.backend.readPixels(screen.handle);
    await this.#compiled();
    // A shader that has failed since then spoilt that frame, which has been drawn again without it.
    if (this.#gpu.failures > failures) return this.readPixels();
    const data = new Uint8ClampedArray(premultiplied.buffer, premultiplied.byteOffset, premultiplied.length);
    for (let at = 0; at < data.length; at += 4) {
      const alpha = data[at + 3];
      if (alpha && alpha < 255) for (let i = at; i < at + 3; i++) data[i] *= 255 / alpha;
    }
    return { width, height, data };
  }

  dispose(): void {
    this.#gpu.copies.dispose();
  }

  async #compiled(): Promise<void> {
    for (const pipeline of this.#gpu.pipelines.byKey.values()) {
      await pipeline.compiled;
      if (pipeline.failure) this.#stage.faults.report(pipeline.failure);
    }
  }

  #frame(onScreen: boolean): boolean {
    const gpu = this.#gpu;
    const stage = this.#stage;
    stage.faults.unsupported = undefined;
    gpu.begin();
    try {
      stage.targets?.draw(gpu, stage, gpu.drawnCall);
      if (onScreen) this.#drawScreen();
    } finally {
      gpu.submit();
    }
    gpu.drawnCall = stage.call;
    this.unsupported = stage.faults.unsupported;
    Object.assign(stage.stats, gpu.stats);
    gpu.stats.drawCalls = gpu.stats.triangles = gpu.stats.uploadedBytes = 0;
    return onScreen;
  }

  #drawScreen(): void {
    const stage = this.#stage;
    const scale = this.#measure();
    const screen = this.#screen.fit('rgba8unorm', this.#size.width, this.#size.height);
    this.#compositor.draw(stage, stage.screen, screen, scale);
    for (let i = 0; i < stage.overlays.length; i++) {
      try {
        stage.overlays[i].drawOnScreen?.(this.#gpu, screen, scale);
      } catch (error) {
        stage.faults.report(error);
      }
    }
    this.#resizeCanvas(screen.width, screen.height);
    this.#present.read(0, screen);
    this.#present.queue(this.#surface);
  }

  /** Setting a dimension clears a canvas, even to the value that it has. */
  #resizeCanvas(width: number, height: number): void {
    if (this.#canvas.width !== width) this.#canvas.width = width;
    if (this.#canvas.height !== height) this.#canvas.height = height;
  }

  /** Works out the screen's size in pixels, and gives their ratio to CSS pixels, lowered if the device needs it. */
  #measure(): number {
    const { size: { width, height }, pixelRatio } = this.#stage;
    const scale = Math.min(pixelRatio, this.#gpu.limits.maxTextureSize / Math.max(width, height));
    this.#size.width = Math.round(width * scale) || 1;
    this.#size.height = Math.round(height * scale) || 1;
    return scale;
  }
}
