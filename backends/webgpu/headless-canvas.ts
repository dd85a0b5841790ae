import { TEXTURE_ATTACHMENT } from './enums';

/** As much of a canvas as the driver needs, for where there is none. Nothing shows it. */
export class HeadlessCanvas extends EventTarget {
  width: number;
  height: number;
  #configuration: GPUCanvasConfiguration | undefined;
  #texture: GPUTexture | undefined;

  constructor(width: number, height: number) {
    super();
    this.width = width;
    this.height = height;
  }

  /** It is its own context. */
  getContext(kind: string): this | null {
    return kind === 'webgpu' ? this : null;
  }

  configure(configuration: GPUCanvasConfiguration): void {
    this.unconfigure();
    this.#configuration = configuration;
  }

  unconfigure(): void {
    this.#texture?.destroy();
    this.#texture = undefined;
  }

  getCurrentTexture(): GPUTexture {
    const { width, height } = this;
    const { device, format } = this.#configuration!;
    if (this.#texture?.width !== width || this.#texture.height !== height) this.unconfigure();
    return (this.#texture ??= device.createTexture({ size: [width, height], format, usage: TEXTURE_ATTACHMENT }));
  }
}
