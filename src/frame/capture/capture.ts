import type { DiptychError } from '../../backend/error';
import type { Pixels } from '../../backend/resources';
import type { Gpu, Unsaved } from '../../gpu/gpu';
import { GpuClient } from '../../gpu/gpu-client';
import { MAX_REPAIRS } from '../frame-renderer';
import type { FrameRequest } from '../frame-request';
import { unpremultiply, type Picture } from '../picture';
import type { View } from '../view';
import type { CaptureOptions } from './options';
import { TileRenderer } from './tile-renderer';
import type { Tiling } from './tiling';

/** Draws a view at any size, before it returns. It is a client of its own, so the renderer's frames are untouched. */
export function capture(
  gpu: Gpu,
  request: FrameRequest,
  view: View,
  options: Required<CaptureOptions>,
): Promise<Picture> {
  const picture = drawUntilUnspoilt(gpu, request, view, options);
  // The device is kept until the picture is read, even if its renderers have all left.
  const abandon = (): void => void gpu.unsaved.delete(reading);
  const done = picture.then(abandon, abandon);
  const reading: Unsaved = { save: () => done, abandon };
  gpu.unsaved.add(reading);
  return picture;
}

async function drawUntilUnspoilt(...[gpu, request, view, options]: Parameters<typeof capture>): Promise<Picture> {
  for (let tries = 0; ; tries++) {
    const renderer = new TileRenderer(gpu, request, view, options);
    let failure: DiptychError | undefined;
    let isSpoilt = false;
    const client = new GpuClient({
      downscaled: request.listener.downscaled,
      warned: request.listener.warned,
      failed: (fault) => (failure = fault),
      spoilt: ({ isBad }) => (isSpoilt ||= !!isBad && renderer.resources.some(isBad)),
    });
    gpu.clients.add(client);
    try {
      const reads = drawTiles(gpu, client, renderer);
      // A driver tells of a failed allocation only while it is held.
      const [picture] = await Promise.all([joinTiles(renderer.tiling, reads), gpu.settle(client)]);
      if (failure) throw failure;
      renderer.faults.throwFirst();
      if (!isSpoilt || tries === MAX_REPAIRS) return unpremultiply(picture);
    } finally {
      gpu.clients.delete(client);
      renderer.release();
    }
  }
}

function drawTiles(gpu: Gpu, client: GpuClient, renderer: TileRenderer): Promise<Pixels>[] {
  gpu.begin(client);
  try {
    return renderer.draw();
  } finally {
    gpu.submit();
  }
}

async function joinTiles({ size, tiles }: Tiling, reads: readonly Promise<Pixels>[]): Promise<Pixels> {
  const parts = await Promise.all(reads);
  if (parts.length === 1) return parts[0];
  const data = new Uint8Array(4 * size.width * size.height);
  tiles.forEach(({ x, y, width, height }, index) => {
    const rowLength = 4 * Math.min(width, size.width - x);
    for (let row = 0; row < Math.min(height, size.height - y); row++) {
      const from = 4 * row * width;
      data.set(parts[index].data.subarray(from, from + rowLength), 4 * ((y + row) * size.width + x));
    }
  });
  return { ...size, data };
}
