/** What the last frame cost, and what the device held when it ended. */
export interface Stats {
  /** Of scenes, shadows and UI. Full-screen passes, such as tone mapping, are left out. */
  drawCalls: number;
  triangles: number;
  /** Written to buffers and textures since the frame before. */
  uploadedBytes: number;
  buffers: number;
  textures: number;
  bindings: number;
  pipelines: number;
}

export function emptyStats(): Stats {
  return { drawCalls: 0, triangles: 0, uploadedBytes: 0, buffers: 0, textures: 0, bindings: 0, pipelines: 0 };
}
