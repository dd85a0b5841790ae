/** What a renderer's last frame cost. */
export interface FrameCost {
  /** Of scenes, shadows and UI. Full-screen passes, such as tone mapping, are left out. */
  drawCalls: number;
  triangles: number;
  /** Written to buffers and textures since the frame before. */
  uploadedBytes: number;
}

/** What a device holds now, for all the renderers that share it. */
export interface Residency {
  /** The size of every buffer and texture, with mipmaps and samples. The browser's canvases are left out. */
  gpuBytes: number;
  buffers: number;
  textures: number;
  bindings: number;
  pipelines: number;
}

/** What the last frame cost, and what the device holds. */
export interface Stats extends FrameCost, Residency {}

export const NO_COST: Readonly<FrameCost> = { drawCalls: 0, triangles: 0, uploadedBytes: 0 };
export const NO_RESIDENCY: Readonly<Residency> = { gpuBytes: 0, buffers: 0, textures: 0, bindings: 0, pipelines: 0 };
